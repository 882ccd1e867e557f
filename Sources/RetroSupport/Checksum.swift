extension Sequence<UInt8> {
  /// 64-bit FNV-1a. Unlike a hash value it is the same in every run, and it must stay so, because files store it.
  package var checksum: UInt64 {
    reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }
}
