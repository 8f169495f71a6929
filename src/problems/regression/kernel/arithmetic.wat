;; Arithmetic on columns of doubles. Addresses are in bytes, and a routine may write over an operand.
;; scripts/wat.mjs says what `unrolled` and `rowwise` do.
(module
  (import "columns" "memory" (memory 1))
  (import "columns" "rows" (global $rows (mut i32)))

  (rowwise "multiply" 4 (f64x2.mul (local.get $x) (local.get $y)))

  ;; Adding y - y turns an infinite y into NaN, where the quotient alone would hide it as 0.
  (rowwise "divide" 4
    (f64x2.add (f64x2.div (local.get $x) (local.get $y)) (f64x2.sub (local.get $y) (local.get $y))))

  (rowwise "scale" 4 (param $factor f64) (param $offset f64)
    (f64x2.add (f64x2.mul (local.get $x) (f64x2.splat (local.get $factor))) (f64x2.splat (local.get $offset))))

  (rowwise "addScaled" 4 (param $factor f64)
    (f64x2.add (local.get $x) (f64x2.mul (local.get $y) (f64x2.splat (local.get $factor)))))

  (func (export "dot") (param $a i32) (param $b i32) (result f64)
    (call $sum (local.get $a) (local.get $b) (i32.const 0)))
  (func (export "distance") (param $a i32) (param $b i32) (result f64)
    (call $sum (local.get $a) (local.get $b) (i32.const 1)))

  ;; The sum of a * b, or of (a - b) squared. Six running sums keep the adder busy; the last few rows go one by one.
  (func $sum (param $a i32) (param $b i32) (param $ofGaps i32) (result f64)
    (unrolled 6 (local $sum# v128)) (local $sums v128) (local $gaps v128)
    (local $rest f64) (local $gap f64) (local $left i32)
    (local.set $left (global.get $rows))
    (block $done
      (loop $next
        (br_if $done (i32.lt_u (local.get $left) (i32.const 12)))
        (if (local.get $ofGaps)
          (then (unrolled 6 (local.set $sum# (f64x2.add (local.get $sum#) (f64x2.mul
            (local.tee $gaps (f64x2.sub (v128.load offset=# (local.get $a)) (v128.load offset=# (local.get $b))))
            (local.get $gaps))))))
          (else (unrolled 6 (local.set $sum# (f64x2.add (local.get $sum#)
            (f64x2.mul (v128.load offset=# (local.get $a)) (v128.load offset=# (local.get $b))))))))
        (local.set $a (i32.add (local.get $a) (i32.const 96)))
        (local.set $b (i32.add (local.get $b) (i32.const 96)))
        (local.set $left (i32.sub (local.get $left) (i32.const 12)))
        (br $next)))
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.get $left)))
        (local.set $gap (f64.sub (f64.load (local.get $a)) (f64.load (local.get $b))))
        (local.set $rest (f64.add (local.get $rest) (select (f64.mul (local.get $gap) (local.get $gap))
          (f64.mul (f64.load (local.get $a)) (f64.load (local.get $b))) (local.get $ofGaps))))
        (local.set $a (i32.add (local.get $a) (i32.const 8)))
        (local.set $b (i32.add (local.get $b) (i32.const 8)))
        (local.set $left (i32.sub (local.get $left) (i32.const 1)))
        (br $next)))
    (unrolled 6 (local.set $sums (f64x2.add (local.get $sums) (local.get $sum#))))
    (f64.add (local.get $rest)
      (f64.add (f64x2.extract_lane 0 (local.get $sums)) (f64x2.extract_lane 1 (local.get $sums))))))
