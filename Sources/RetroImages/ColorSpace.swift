import RetroPlatform

/// Conversions between sRGB, with channels from 0 to 1, and the perceptual spaces of CSS Color 4.
package enum ColorSpace {
  package typealias Triple = SIMD3<Double>

  package static func oklab(fromSRGB levels: Triple) -> Triple {
    let light = levels.map { $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4) }
    return
      light
      .times(
        Triple(0.4122214708, 0.5363325363, 0.0514459929), Triple(0.2119034982, 0.6806995451, 0.1073969566),
        Triple(0.0883024619, 0.2817188376, 0.6299787005)
      )
      .map(cbrt)
      .times(
        Triple(0.2104542553, 0.7936177850, -0.0040720468), Triple(1.9779984951, -2.4285922050, 0.4505937099),
        Triple(0.0259040371, 0.7827717662, -0.8086757660))
  }

  package static func sRGB(fromOklab color: Triple) -> Triple {
    color
      .times([1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728], [1, -0.0894841775, -1.2914855480])
      .map { $0 * $0 * $0 }
      .times(
        [4.0767416621, -3.3077115913, 0.2309699292], [-1.2684380046, 2.6097574011, -0.3413193965],
        [-0.0041960863, -0.7034186147, 1.7076147010]
      )
      .map(encoded)
  }

  /// Converts from CIELAB, whose white point in CSS is D50.
  package static func sRGB(fromLab color: Triple) -> Triple {
    let roots = (color.x + 16) / 116 + Triple(color.y / 500, 0, -color.z / 200)
    return (roots.map { $0 > 6 / 29 ? $0 * $0 * $0 : (116 * $0 - 16) * 27 / 24389 } * [0.9642957, 1, 0.8251046])
      .times(
        [3.1341360, -1.6173863, -0.4906619], [-0.9787955, 1.9162546, 0.0334427], [0.0719554, -0.2289768, 1.4053861]
      )
      .map(encoded)
  }

  private static func encoded(_ light: Double) -> Double {
    light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055
  }
}

extension SIMD3<Double> {
  fileprivate func map(_ change: (Double) -> Double) -> Self { Self(change(x), change(y), change(z)) }

  fileprivate func times(_ first: Self, _ second: Self, _ third: Self) -> Self {
    Self((self * first).sum(), (self * second).sum(), (self * third).sum())
  }
}
