;; Hashes many words at once, and counts the bits in which two runs of words differ.
;; Addresses are in bytes. A pass reads at $from, and writes from $to up to $end.
;; 16-bit words are shifted in pairs, as 32-bit ones; $mask drops the bits that cross from one to the other.
(module
  (memory (export "memory") 12)

  ;; x ^= x >> shift
  (func (export "xorRight") (param $from i32) (param $to i32) (param $end i32) (param $shift i32) (param $mask i32)
    (local $x v128) (local $masks v128)
    (local.set $masks (i32x4.splat (local.get $mask)))
    (loop $next
      (local.set $x (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (v128.xor (local.get $x) (v128.and (i32x4.shr_u (local.get $x) (local.get $shift)) (local.get $masks))))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end)))))

  ;; x ^= x << shift
  (func (export "xorLeft") (param $from i32) (param $to i32) (param $end i32) (param $shift i32) (param $mask i32)
    (local $x v128) (local $masks v128)
    (local.set $masks (i32x4.splat (local.get $mask)))
    (loop $next
      (local.set $x (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (v128.xor (local.get $x) (v128.and (i32x4.shl (local.get $x) (local.get $shift)) (local.get $masks))))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end)))))

  ;; x = x << left | x >> right
  (func (export "rotate") (param $from i32) (param $to i32) (param $end i32)
    (param $left i32) (param $right i32) (param $mask i32)
    (local $x v128) (local $masks v128)
    (local.set $masks (i32x4.splat (local.get $mask)))
    (loop $next
      (local.set $x (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (v128.bitselect
          (i32x4.shl (local.get $x) (local.get $left))
          (i32x4.shr_u (local.get $x) (local.get $right))
          (local.get $masks)))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end)))))

  ;; x ^= word
  (func (export "xor") (param $from i32) (param $to i32) (param $end i32) (param $word i32)
    (local $x v128) (local $words v128)
    (local.set $words (i32x4.splat (local.get $word)))
    (loop $next
      (local.set $x (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (v128.xor (local.get $x) (local.get $words)))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end)))))

  ;; x = x * factor + term, in 16 bits
  (func (export "multiplyAdd16") (param $from i32) (param $to i32) (param $end i32) (param $factor i32) (param $term i32)
    (local $x v128) (local $factors v128) (local $terms v128)
    (local.set $factors (i16x8.splat (local.get $factor)))
    (local.set $terms (i16x8.splat (local.get $term)))
    (loop $next
      (local.set $x (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (i16x8.add (i16x8.mul (local.get $x) (local.get $factors)) (local.get $terms)))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end)))))

  ;; x = x * factor + term, in 32 bits
  (func (export "multiplyAdd32") (param $from i32) (param $to i32) (param $end i32) (param $factor i32) (param $term i32)
    (local $x v128) (local $factors v128) (local $terms v128)
    (local.set $factors (i32x4.splat (local.get $factor)))
    (local.set $terms (i32x4.splat (local.get $term)))
    (loop $next
      (local.set $x (v128.load (local.get $from)))
      (v128.store (local.get $to)
        (i32x4.add (i32x4.mul (local.get $x) (local.get $factors)) (local.get $terms)))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end)))))

  ;; Adds $weight to the k-th double at $counts for each word of the vector at $at that has bit k set.
  (func (export "tally") (param $at i32) (param $weight i32) (param $counts i32) (param $bits i32)
    (local $low i64) (local $high i64) (local $mask i64)
    (local.set $low (i64.load (local.get $at)))
    (local.set $high (i64.load offset=8 (local.get $at)))
    (local.set $mask
      (select (i64.const 0x0001000100010001) (i64.const 0x0000000100000001) (i32.eq (local.get $bits) (i32.const 16))))
    (loop $next
      (f64.store (local.get $counts)
        (f64.add (f64.load (local.get $counts))
          (f64.convert_i32_s
            (i32.mul (local.get $weight)
              (i32.wrap_i64
                (i64.add
                  (i64.popcnt (i64.and (local.get $low) (local.get $mask)))
                  (i64.popcnt (i64.and (local.get $high) (local.get $mask)))))))))
      (local.set $mask (i64.shl (local.get $mask) (i64.const 1)))
      (local.set $counts (i32.add (local.get $counts) (i32.const 8)))
      (br_if $next (local.tee $bits (i32.sub (local.get $bits) (i32.const 1))))))

  ;; Sums differences in 128 columns at once, with carry-save adders (Harley and Seal). Each vector at $from
  ;; is xored with the one $distance further on, and addresses with the bit $skip set are passed over.
  ;; Every eight give one vector of carries, worth 8, from $to up to $end. What is left over, worth 1, 2 and 4,
  ;; goes to the three vectors at $rest.
  (func (export "compress") (param $from i32) (param $to i32) (param $end i32)
    (param $distance i32) (param $skip i32) (param $rest i32)
    (local $other i32) (local $a v128) (local $b v128) (local $odd v128)
    (local $ones v128) (local $twos v128) (local $fours v128) (local $eights v128)
    (local $twosA v128) (local $twosB v128) (local $foursA v128) (local $foursB v128)
    (loop $next
      (local.set $other (i32.add (local.get $from) (local.get $distance)))

      (local.set $a (v128.xor (v128.load offset=0 (local.get $from)) (v128.load offset=0 (local.get $other))))
      (local.set $b (v128.xor (v128.load offset=16 (local.get $from)) (v128.load offset=16 (local.get $other))))
      (local.set $odd (v128.xor (local.get $a) (local.get $b)))
      (local.set $twosA (v128.bitselect (local.get $ones) (local.get $a) (local.get $odd)))
      (local.set $ones (v128.xor (local.get $ones) (local.get $odd)))

      (local.set $a (v128.xor (v128.load offset=32 (local.get $from)) (v128.load offset=32 (local.get $other))))
      (local.set $b (v128.xor (v128.load offset=48 (local.get $from)) (v128.load offset=48 (local.get $other))))
      (local.set $odd (v128.xor (local.get $a) (local.get $b)))
      (local.set $twosB (v128.bitselect (local.get $ones) (local.get $a) (local.get $odd)))
      (local.set $ones (v128.xor (local.get $ones) (local.get $odd)))

      (local.set $odd (v128.xor (local.get $twosA) (local.get $twosB)))
      (local.set $foursA (v128.bitselect (local.get $twos) (local.get $twosA) (local.get $odd)))
      (local.set $twos (v128.xor (local.get $twos) (local.get $odd)))

      (local.set $a (v128.xor (v128.load offset=64 (local.get $from)) (v128.load offset=64 (local.get $other))))
      (local.set $b (v128.xor (v128.load offset=80 (local.get $from)) (v128.load offset=80 (local.get $other))))
      (local.set $odd (v128.xor (local.get $a) (local.get $b)))
      (local.set $twosA (v128.bitselect (local.get $ones) (local.get $a) (local.get $odd)))
      (local.set $ones (v128.xor (local.get $ones) (local.get $odd)))

      (local.set $a (v128.xor (v128.load offset=96 (local.get $from)) (v128.load offset=96 (local.get $other))))
      (local.set $b (v128.xor (v128.load offset=112 (local.get $from)) (v128.load offset=112 (local.get $other))))
      (local.set $odd (v128.xor (local.get $a) (local.get $b)))
      (local.set $twosB (v128.bitselect (local.get $ones) (local.get $a) (local.get $odd)))
      (local.set $ones (v128.xor (local.get $ones) (local.get $odd)))

      (local.set $odd (v128.xor (local.get $twosA) (local.get $twosB)))
      (local.set $foursB (v128.bitselect (local.get $twos) (local.get $twosA) (local.get $odd)))
      (local.set $twos (v128.xor (local.get $twos) (local.get $odd)))

      (local.set $odd (v128.xor (local.get $foursA) (local.get $foursB)))
      (local.set $eights (v128.bitselect (local.get $fours) (local.get $foursA) (local.get $odd)))
      (local.set $fours (v128.xor (local.get $fours) (local.get $odd)))
      (v128.store (local.get $to) (local.get $eights))

      (local.set $from (i32.add (local.get $from) (i32.const 128)))
      (local.set $from (i32.add (local.get $from) (i32.and (local.get $from) (local.get $skip))))
      (br_if $next (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 16))) (local.get $end))))
    (v128.store (local.get $rest) (local.get $ones))
    (v128.store offset=16 (local.get $rest) (local.get $twos))
    (v128.store offset=32 (local.get $rest) (local.get $fours))))
