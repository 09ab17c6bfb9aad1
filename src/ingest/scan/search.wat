;; Byte searches over a piece of a log, 16 bytes at a time. Buffer.indexOf cannot ignore case, and its cost per call
;; would outweigh the search when every line is a hit. Loads may run up to 128 bytes past either end of the piece.
(module
  (memory (export "memory") 1)

  (func $isToken (param $at i32) (param $token i32) (param $length i32) (result i32)
    ;; Many visitors come from www.google.com, and no crawler's name is followed by a dot.
    (if (i32.eq (i32.load8_u (i32.add (local.get $at) (local.get $length))) (i32.const 0x2e)) (then (return (i32.const 0))))
    (loop $bytes
      (local.set $length (i32.sub (local.get $length) (i32.const 1)))
      (if (i32.ne
            (i32.or (i32.load8_u (i32.add (local.get $at) (local.get $length))) (i32.const 0x20))
            (i32.load8_u (i32.add (local.get $token) (local.get $length))))
        (then (return (i32.const 0))))
      (br_if $bytes (local.get $length)))
    (i32.const 1))

  ;; The first place from $at where the lower-case token stands in any case, or $end if there is none. Only places
  ;; that have the token's first and last letter are compared in full.
  (func (export "findToken") (param $at i32) (param $end i32) (param $token i32) (param $length i32) (result i32)
    (local $first v128) (local $last v128) (local $lower v128) (local $toLast i32) (local $hits i32) (local $hit i32)
    (local.set $toLast (i32.sub (local.get $length) (i32.const 1)))
    (local.set $first (v128.load8_splat (local.get $token)))
    (local.set $last (v128.load8_splat (i32.add (local.get $token) (local.get $toLast))))
    (local.set $lower (i8x16.splat (i32.const 0x20)))
    (block $none
      (loop $blocks
        (br_if $none (i32.ge_u (local.get $at) (local.get $end)))
        (local.set $hit (i32.add (local.get $at) (local.get $toLast)))
        (local.set $hits
          (i32.or
            (i8x16.bitmask (v128.and
              (i8x16.eq (v128.or (v128.load (local.get $at)) (local.get $lower)) (local.get $first))
              (i8x16.eq (v128.or (v128.load (local.get $hit)) (local.get $lower)) (local.get $last))))
            (i32.shl
              (i8x16.bitmask (v128.and
                (i8x16.eq (v128.or (v128.load offset=16 (local.get $at)) (local.get $lower)) (local.get $first))
                (i8x16.eq (v128.or (v128.load offset=16 (local.get $hit)) (local.get $lower)) (local.get $last))))
              (i32.const 16))))
        (block $tried
          (loop $places
            (br_if $tried (i32.eqz (local.get $hits)))
            (local.set $hit (i32.add (local.get $at) (i32.ctz (local.get $hits))))
            (br_if $none (i32.gt_u (i32.add (local.get $hit) (local.get $length)) (local.get $end)))
            (if (call $isToken (local.get $hit) (local.get $token) (local.get $length))
              (then (return (local.get $hit))))
            (local.set $hits (i32.and (local.get $hits) (i32.sub (local.get $hits) (i32.const 1))))
            (br $places)))
        (local.set $at (i32.add (local.get $at) (i32.const 32)))
        (br $blocks)))
    (local.get $end))

  ;; The first dot or underscore from $at that may end a token, or $end if there is none. $table has 16 bytes for each of
  ;; the three places before it. They say, by the low half of the byte there, which of eight groups of tokens it fits.
  (func (export "findEnding") (param $at i32) (param $end i32) (param $table i32) (result i32)
    (local $first v128) (local $second v128) (local $third v128) (local $low v128) (local $dot v128) (local $bar v128)
    (local $bytes v128) (local $hits i32)
    (local.set $first (v128.load (local.get $table)))
    (local.set $second (v128.load offset=16 (local.get $table)))
    (local.set $third (v128.load offset=32 (local.get $table)))
    (local.set $low (i8x16.splat (i32.const 0x0f)))
    (local.set $dot (i8x16.splat (i32.const 0x2e)))
    (local.set $bar (i8x16.splat (i32.const 0x5f)))
    (local.set $at (i32.sub (local.get $at) (i32.const 3)))
    (block $none
      (loop $blocks
        (br_if $none (i32.ge_u (local.get $at) (local.get $end)))
        (local.set $bytes (v128.load offset=3 (local.get $at)))
        (local.set $hits (i8x16.bitmask (v128.andnot
          (v128.and
            (v128.or (i8x16.eq (local.get $bytes) (local.get $dot)) (i8x16.eq (local.get $bytes) (local.get $bar)))
            ;; A digit has the low half of some letter, but not its second bit, which this moves to the top.
            (i16x8.shl (v128.load offset=2 (local.get $at)) (i32.const 1)))
          (i8x16.eq (v128.const i64x2 0 0) (v128.and
            (i8x16.swizzle (local.get $first) (v128.and (v128.load (local.get $at)) (local.get $low)))
            (v128.and
              (i8x16.swizzle (local.get $second) (v128.and (v128.load offset=1 (local.get $at)) (local.get $low)))
              (i8x16.swizzle (local.get $third) (v128.and (v128.load offset=2 (local.get $at)) (local.get $low)))))))))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (br_if $blocks (i32.eqz (local.get $hits))))
      (local.set $at (i32.add (i32.sub (local.get $at) (i32.const 13)) (i32.ctz (local.get $hits))))
      (return (select (local.get $at) (local.get $end) (i32.lt_u (local.get $at) (local.get $end)))))
    (local.get $end))

  ;; The next newline from $at. The caller puts one after the piece.
  (func (export "lineEnd") (param $at i32) (result i32)
    (local $hits i32)
    (loop $blocks
      (local.set $hits (i8x16.bitmask (i8x16.eq (v128.load (local.get $at)) (i8x16.splat (i32.const 10)))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $blocks (i32.eqz (local.get $hits))))
    (i32.add (i32.sub (local.get $at) (i32.const 16)) (i32.ctz (local.get $hits))))

  ;; Just past the last newline before $at. The caller puts one before the piece.
  (func (export "lineStart") (param $at i32) (result i32)
    (local $hits i32)
    (loop $blocks
      (local.set $at (i32.sub (local.get $at) (i32.const 16)))
      (local.set $hits (i8x16.bitmask (i8x16.eq (v128.load (local.get $at)) (i8x16.splat (i32.const 10)))))
      (br_if $blocks (i32.eqz (local.get $hits))))
    (i32.add (local.get $at) (i32.sub (i32.const 32) (i32.clz (local.get $hits)))))

  ;; The first byte from $at that is $stop, a quote or a backslash, or that lies outside $lowest to "~".
  (func $plainEnd (export "plainEnd") (param $at i32) (param $lowest i32) (param $stop i32) (result i32)
    (local $bytes v128) (local $hits i32)
    (loop $blocks
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $hits (i8x16.bitmask (v128.or
        (v128.or
          ;; Adding 1 makes DEL negative, as the bytes above it are.
          (i8x16.le_s (i8x16.add (local.get $bytes) (i8x16.splat (i32.const 1))) (i8x16.splat (local.get $lowest)))
          (i8x16.eq (local.get $bytes) (i8x16.splat (local.get $stop))))
        (v128.or
          (i8x16.eq (local.get $bytes) (i8x16.splat (i32.const 0x22)))
          (i8x16.eq (local.get $bytes) (i8x16.splat (i32.const 0x5c)))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $blocks (i32.eqz (local.get $hits))))
    (i32.add (i32.sub (local.get $at) (i32.const 16)) (i32.ctz (local.get $hits))))

  ;; Cuts a line by the steps at $step, of 8 bytes each: how many bytes lie before a value (in two), its lowest byte, the
  ;; byte after it or 0 at the line's end, and whether it differs from line to line. A lowest byte of 0 ends the steps.
  ;; Writes the start and end of each value that differs at $out, and folds all else. Gives 0 if the line does not fit.
  (func (export "cut") (param $step i32) (param $at i32) (param $end i32) (param $out i32) (result i32)
    (local $from i32) (local $start i32) (local $stop i32) (local $tag i32)
    (local.set $from (local.get $at))
    (block $last
      (loop $steps
        (br_if $last (i32.eqz (i32.load8_u offset=2 (local.get $step))))
        (local.set $start (i32.add (local.get $at) (i32.load16_u (local.get $step))))
        (if (i32.gt_u (local.get $start) (local.get $end)) (then (return (i32.const 0))))
        (local.set $stop (i32.load8_u offset=3 (local.get $step)))
        (local.set $at (call $plainEnd (local.get $start) (i32.load8_u offset=2 (local.get $step)) (local.get $stop)))
        (if (select
              (i32.ne (i32.load8_u (local.get $at)) (local.get $stop))
              (i32.ne (local.get $at) (local.get $end))
              (local.get $stop))
          (then (return (i32.const 0))))
        (if (i32.load8_u offset=4 (local.get $step))
          (then
            (call $fold (local.get $tag) (local.get $from) (local.get $start))
            (local.set $tag (i32.const 1))
            (local.set $from (local.get $at))
            (i32.store (local.get $out) (local.get $start))
            (i32.store offset=4 (local.get $out) (local.get $at))
            (local.set $out (i32.add (local.get $out) (i32.const 8)))))
        (local.set $step (i32.add (local.get $step) (i32.const 8)))
        (br $steps)))
    (if (i32.gt_u (local.get $from) (local.get $end)) (then (return (i32.const 0))))
    (call $fold (i32.const 1) (local.get $from) (local.get $end))
    (i32.const 1))

  ;; Hashes the bytes and a small $tag into the 64 bits at address 0. The tag 0 starts afresh. A line's low 32 bits
  ;; tell it from another at the same offset, and are stored, so this must never change.
  (func $fold (export "fold") (param $tag i32) (param $at i32) (param $end i32)
    (local $hash i64) (local $word i64) (local $left i32)
    (local.set $hash (i64.add
      (select (i64.load (i32.const 0)) (i64.const 0) (local.get $tag))
      (i64.extend_i32_u (i32.add (i32.shl (local.get $tag) (i32.const 24)) (i32.sub (local.get $end) (local.get $at))))))
    (local.set $hash (i64.mul (local.get $hash) (i64.const 0x9e3779b97f4a7c15)))
    (loop $words
      (local.set $left (i32.sub (local.get $end) (local.get $at)))
      (local.set $word (i64.load (local.get $at)))
      (if (i32.lt_u (local.get $left) (i32.const 8))
        (then (local.set $word (i64.and (local.get $word)
          (i64.sub (i64.shl (i64.const 1) (i64.extend_i32_u (i32.shl (local.get $left) (i32.const 3)))) (i64.const 1))))))
      (local.set $hash (i64.mul (i64.xor (local.get $hash) (local.get $word)) (i64.const 0x9e3779b97f4a7c15)))
      (local.set $hash (i64.xor (local.get $hash) (i64.shr_u (local.get $hash) (i64.const 32))))
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br_if $words (i32.ge_u (local.get $left) (i32.const 8))))
    (i64.store (i32.const 0) (local.get $hash))))
