;; Runs a list of steps on 24 rows at a time. The running value x stays in registers from step to step, which
;; is about twice as fast as writing a column for every operator. A step takes 12 bytes: its kind, as in
;; kernel.ts, the address of a column, and a mask for the row's offset. A mask of 0 makes the column a tile of
;; 24 rows that is used again and again.
;; A division adds b - b, which turns an infinite divisor into NaN where the quotient would hide it as 0.
(module
  (import "columns" "memory" (memory 1))
  (import "columns" "rows" (global $rows (mut i32)))

  (func (export "runSteps") (param $first i32)
    (local $step i32) (local $kind i32) (local $offset i32) (local $a i32) (local $b v128)
    (unrolled 12 (local $x# v128))
    (loop $tiles
      (local.set $step (i32.sub (local.get $first) (i32.const 12)))
      (loop $next
        (local.set $step (i32.add (local.get $step) (i32.const 12)))
        (local.set $a (i32.add (i32.load offset=4 (local.get $step))
          (i32.and (i32.load offset=8 (local.get $step)) (local.get $offset))))
        (local.set $kind (i32.load (local.get $step)))
        ;; No br_table: many virtual machines turn off the prediction of indirect jumps.
        (if (i32.eq (local.get $kind) (i32.const 0)) (then ;; load
          (unrolled 12 (local.set $x# (v128.load offset=# (local.get $a))))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 1)) (then ;; store
          (unrolled 12 (v128.store offset=# (local.get $a) (local.get $x#)))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 2)) (then ;; add
          (unrolled 12 (local.set $x# (f64x2.add (local.get $x#) (v128.load offset=# (local.get $a)))))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 3)) (then ;; subtract
          (unrolled 12 (local.set $x# (f64x2.sub (local.get $x#) (v128.load offset=# (local.get $a)))))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 4)) (then ;; multiply
          (unrolled 12 (local.set $x# (f64x2.mul (local.get $x#) (v128.load offset=# (local.get $a)))))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 5)) (then ;; divide
          (unrolled 12 (local.set $x# (f64x2.add (f64x2.div (local.get $x#) (local.tee $b (v128.load offset=# (local.get $a))))
            (f64x2.sub (local.get $b) (local.get $b)))))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 6)) (then ;; subtractFrom
          (unrolled 12 (local.set $x# (f64x2.sub (v128.load offset=# (local.get $a)) (local.get $x#))))
          (br $next)))
        (if (i32.eq (local.get $kind) (i32.const 7)) (then ;; divideInto
          (unrolled 12 (local.set $x# (f64x2.add (f64x2.div (v128.load offset=# (local.get $a)) (local.get $x#))
            (f64x2.sub (local.get $x#) (local.get $x#)))))
          (br $next))))
      (local.set $offset (i32.add (local.get $offset) (i32.const 192)))
      (br_if $tiles (i32.lt_u (local.get $offset) (i32.shl (global.get $rows) (i32.const 3)))))))
