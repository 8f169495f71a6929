;; Elementary functions on columns of doubles, good to about 1e-14, and the same on every JavaScript engine.
;; Addresses are in bytes. Each gives NaN where it is undefined, or where its operand is not finite.
;; Adding 1.5 * 2^52 rounds a double to a whole number, and leaves that number in its lowest bits.
;; scripts/wat.mjs says what `unrolled`, `rowwise`, `horner` and `both` do.
;; A series is summed as its even and its odd terms, which the processor works on side by side.
(module
  (import "columns" "memory" (memory 1))
  (import "columns" "rows" (global $rows (mut i32)))

  (rowwise "sqrt" (f64x2.sqrt (local.get $x)))
  (rowwise "abs" (f64x2.abs (local.get $x)))
  (rowwise "sign" (v128.bitselect (local.get $x) (both 1) (both -0)))
  ;; 1 or 0, and a half at a tie.
  (rowwise "isLess"
    (f64x2.add (v128.and (f64x2.lt (local.get $x) (local.get $y)) (both 0.5))
      (v128.and (f64x2.le (local.get $x) (local.get $y)) (both 0.5))))
  (rowwise "min" (call $ifFinite (f64x2.min (local.get $x) (local.get $y)) (local.get $x) (local.get $y)))
  (rowwise "max" (call $ifFinite (f64x2.max (local.get $x) (local.get $y)) (local.get $x) (local.get $y)))
  (func $ifFinite (param $value v128) (param $x v128) (param $y v128) (result v128)
    (f64x2.add (local.get $value)
      (f64x2.add (f64x2.sub (local.get $x) (local.get $x)) (f64x2.sub (local.get $y) (local.get $y)))))

  ;; y, but 0 where x is 0.
  (rowwise "unlessZero" (v128.and (local.get $y) (f64x2.ne (local.get $x) (both 0))))

  ;; x^y from z = |x|^y. A negative x needs a whole y, and an odd one keeps its sign. 0^y is 0, 1 or infinite.
  (rowwise "signPower"
    (if (result v128) (i64x2.all_true (f64x2.gt (local.get $x) (both 0))) (then (local.get $z)) (else
      (v128.bitselect
        (f64x2.div (v128.and (f64x2.le (local.get $y) (both 0)) (both 1))
          (v128.and (f64x2.ge (local.get $y) (both 0)) (both 1)))
        (v128.or (v128.and (f64x2.lt (local.get $x) (both 0)) (f64x2.ne (local.get $y) (f64x2.floor (local.get $y))))
          (v128.xor (local.get $z) (v128.and (local.get $x) (i64x2.shl (f64x2.ne (local.get $y)
            (f64x2.mul (both 2) (f64x2.floor (f64x2.mul (both 0.5) (local.get $y))))) (i32.const 63)))))
        (f64x2.eq (f64x2.add (local.get $x) (f64x2.sub (local.get $y) (local.get $y))) (both 0))))))

  ;; 1 / x, and NaN where x is infinite.
  (rowwise "invert" (f64x2.add (f64x2.div (both 1) (local.get $x)) (f64x2.sub (local.get $x) (local.get $x))))

  ;; tanh(x) from z = exp(-2 |x|). Near 0, where 1 - z loses digits, it is Taylor's series to x^9.
  (rowwise "tanhFromExp"
    (local.set $size (f64x2.div (f64x2.sub (both 1) (local.get $z)) (f64x2.add (both 1) (local.get $z))))
    (local.set $square (f64x2.mul (local.get $x) (local.get $x)))
    (horner $series $square 0.021869488536155203 -0.05396825396825397 0.13333333333333333 -0.3333333333333333 1.0)
    (v128.bitselect (f64x2.mul (local.get $x) (local.get $series))
      (v128.bitselect (local.get $x) (local.get $size) (both -0)) (f64x2.lt (local.get $square) (both 0.001))))

  ;; The angle is halved three times, by t / (1 + sqrt(1 + t^2)), and then comes Taylor's series to t^19.
  (rowwise "atan"
    (local.set $x (f64x2.add (f64x2.pmin (f64x2.pmax (local.get $x) (both -1e20)) (both 1e20))
      (f64x2.sub (local.get $x) (local.get $x))))
    (unrolled 3 (local.set $x (f64x2.div (local.get $x)
      (f64x2.add (both 1) (f64x2.sqrt (f64x2.add (both 1) (f64x2.mul (local.get $x) (local.get $x))))))))
    (local.set $square (f64x2.mul (local.get $x) (local.get $x)))
    (horner $series $square -0.05263157894736842 0.058823529411764705 -0.06666666666666667 0.07692307692307693
      -0.09090909090909091 0.1111111111111111 -0.14285714285714285 0.2 -0.3333333333333333 1.0)
    (f64x2.mul (f64x2.mul (both 8) (local.get $x)) (local.get $series)))

  ;; exp(k log 2 + r) = 2^k exp(r), with Taylor's series to r^11.
  (rowwise "exp" 4
    ;; At these limits 2^k becomes 0 and infinity.
    (local.set $r (f64x2.pmin (f64x2.pmax (local.get $x) (both -709)) (both 710)))
    (local.set $rounded (f64x2.add (f64x2.mul (local.get $r) (both 1.4426950408889634)) (both 0x1.8p52)))
    (local.set $k (f64x2.sub (local.get $rounded) (both 0x1.8p52)))
    ;; log 2 in two parts, the first so short that k times it is exact.
    (local.set $r (f64x2.sub (local.get $r) (f64x2.mul (local.get $k) (both 0.6931471803691238))))
    (local.set $r (f64x2.sub (local.get $r) (f64x2.mul (local.get $k) (both 1.9082149292705877e-10))))
    (local.set $square (f64x2.mul (local.get $r) (local.get $r)))
    (horner $even $square 2.755731922398589e-07 2.48015873015873e-05 0.001388888888888889
      0.041666666666666664 0.5 1.0)
    (horner $odd $square 2.505210838544172e-08 2.7557319223985893e-06 0.0001984126984126984
      0.008333333333333333 0.16666666666666666 1.0)
    (f64x2.add (f64x2.sub (local.get $x) (local.get $x))
      (f64x2.mul (f64x2.add (local.get $even) (f64x2.mul (local.get $odd) (local.get $r)))
        (i64x2.shl (i64x2.add (local.get $rounded) (v128.const i64x2 1023 1023)) (i32.const 52)))))

  ;; log(2^k m) = k log 2 + 2 (s + s^3/3 + ... + s^17/17), with s = (m - 1) / (m + 1).
  (rowwise "log" 4
    ;; The bits of 1 less those of sqrt(1/2): adding them puts m between sqrt(1/2) and sqrt(2).
    (local.set $k
      (i64x2.shr_u (i64x2.add (local.get $x) (v128.const i64x2 0x95f619980c433 0x95f619980c433)) (i32.const 52)))
    (local.set $m
      (i64x2.sub (local.get $x) (i64x2.shl (i64x2.sub (local.get $k) (v128.const i64x2 1023 1023)) (i32.const 52))))
    (local.set $k (f64x2.sub (v128.or (local.get $k) (both 0x1p52)) (both 0x1.00000000003ffp52)))
    (local.set $s (f64x2.div (f64x2.sub (local.get $m) (both 1)) (f64x2.add (local.get $m) (both 1))))
    (local.set $square (f64x2.mul (local.get $s) (local.get $s)))
    (local.set $fourth (f64x2.mul (local.get $square) (local.get $square)))
    (horner $even $fourth 0.11764705882352941 0.15384615384615385 0.2222222222222222 0.4 2.0)
    (horner $odd $fourth 0.13333333333333333 0.18181818181818182 0.2857142857142857 0.6666666666666666)
    ;; All bits set is a NaN.
    (v128.or (f64x2.lt (local.get $x) (both 0x1p-1022))
      (f64x2.add
        (f64x2.add (f64x2.sub (local.get $x) (local.get $x)) (f64x2.mul (local.get $k) (both 0.6931471805599453)))
        (f64x2.mul (local.get $s) (f64x2.add (local.get $even) (f64x2.mul (local.get $odd) (local.get $square)))))))

  ;; sin(x + phase * pi): the sine at phase 0, and the cosine at 0.5. With Taylor's series to r^19,
  ;; sin(k pi + r) = (-1)^k sin(r). It is NaN past 1e8, where k times a part of pi is no longer exact.
  (rowwise "sine" 4 (param $phase f64)
    (local.set $rounded
      (f64x2.add (f64x2.add (f64x2.splat (local.get $phase)) (f64x2.mul (local.get $x) (both 0.3183098861837907)))
        (both 0x1.8p52)))
    (local.set $k (f64x2.sub (f64x2.sub (local.get $rounded) (both 0x1.8p52)) (f64x2.splat (local.get $phase))))
    (local.set $r (f64x2.sub (local.get $x) (f64x2.mul (local.get $k) (both 3.1415926218032837))))
    (local.set $r (f64x2.sub (local.get $r) (f64x2.mul (local.get $k) (both 3.1786509424591713e-08))))
    (local.set $r (f64x2.sub (local.get $r) (f64x2.mul (local.get $k) (both 1.2246467991473532e-16))))
    (local.set $square (f64x2.mul (local.get $r) (local.get $r)))
    (local.set $fourth (f64x2.mul (local.get $square) (local.get $square)))
    (horner $even $fourth 2.8114572543455206e-15 1.6059043836821613e-10 2.7557319223985893e-06
      0.008333333333333333 1.0)
    (horner $odd $fourth -8.22063524662433e-18 -7.647163731819816e-13 -2.505210838544172e-08
      -0.0001984126984126984 -0.16666666666666666)
    (v128.or (f64x2.gt (f64x2.abs (local.get $x)) (both 1e8))
      (v128.xor (i64x2.shl (local.get $rounded) (i32.const 63))
        (f64x2.mul (local.get $r) (f64x2.add (local.get $even) (f64x2.mul (local.get $odd) (local.get $square))))))))
