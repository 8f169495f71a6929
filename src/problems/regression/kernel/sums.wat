;; Sums over the first $rows doubles of two columns. Six running sums keep the adder busy; the last few rows
;; are taken one by one.
(module
  (import "columns" "memory" (memory 1))

  ;; The sum of a * b.
  (func (export "dot") (param $a i32) (param $b i32) (param $rows i32) (result f64)
    (unrolled 6 (local $sum# v128)) (local $sums v128) (local $rest f64)
    (block $done
      (loop $next
        (br_if $done (i32.lt_u (local.get $rows) (i32.const 12)))
        (unrolled 6
          (local.set $sum# (f64x2.add (local.get $sum#)
            (f64x2.mul (v128.load offset=# (local.get $a)) (v128.load offset=# (local.get $b))))))
        (local.set $a (i32.add (local.get $a) (i32.const 96)))
        (local.set $b (i32.add (local.get $b) (i32.const 96)))
        (local.set $rows (i32.sub (local.get $rows) (i32.const 12)))
        (br $next)))
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.get $rows)))
        (local.set $rest (f64.add (local.get $rest) (f64.mul (f64.load (local.get $a)) (f64.load (local.get $b)))))
        (local.set $a (i32.add (local.get $a) (i32.const 8)))
        (local.set $b (i32.add (local.get $b) (i32.const 8)))
        (local.set $rows (i32.sub (local.get $rows) (i32.const 1)))
        (br $next)))
    (unrolled 6 (local.set $sums (f64x2.add (local.get $sums) (local.get $sum#))))
    (f64.add (local.get $rest)
      (f64.add (f64x2.extract_lane 0 (local.get $sums)) (f64x2.extract_lane 1 (local.get $sums)))))

  ;; The sum of (a - b) squared.
  (func (export "distance") (param $a i32) (param $b i32) (param $rows i32) (result f64)
    (unrolled 6 (local $sum# v128) (local $gap# v128)) (local $sums v128) (local $rest f64) (local $gap f64)
    (block $done
      (loop $next
        (br_if $done (i32.lt_u (local.get $rows) (i32.const 12)))
        (unrolled 6
          (local.set $gap# (f64x2.sub (v128.load offset=# (local.get $a)) (v128.load offset=# (local.get $b))))
          (local.set $sum# (f64x2.add (local.get $sum#) (f64x2.mul (local.get $gap#) (local.get $gap#)))))
        (local.set $a (i32.add (local.get $a) (i32.const 96)))
        (local.set $b (i32.add (local.get $b) (i32.const 96)))
        (local.set $rows (i32.sub (local.get $rows) (i32.const 12)))
        (br $next)))
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.get $rows)))
        (local.set $gap (f64.sub (f64.load (local.get $a)) (f64.load (local.get $b))))
        (local.set $rest (f64.add (local.get $rest) (f64.mul (local.get $gap) (local.get $gap))))
        (local.set $a (i32.add (local.get $a) (i32.const 8)))
        (local.set $b (i32.add (local.get $b) (i32.const 8)))
        (local.set $rows (i32.sub (local.get $rows) (i32.const 1)))
        (br $next)))
    (unrolled 6 (local.set $sums (f64x2.add (local.get $sums) (local.get $sum#))))
    (f64.add (local.get $rest)
      (f64.add (f64x2.extract_lane 0 (local.get $sums)) (f64x2.extract_lane 1 (local.get $sums))))))
