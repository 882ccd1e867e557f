// Full Foundation would quadruple the size of the static binaries, so Linux gets only its essentials.
#if canImport(FoundationEssentials)
  @_exported import FoundationEssentials
  @_exported import Glibc
#else
  @_exported import Foundation
#endif
