// Changing one property of an existing layer or scene. Setting a keyed property removes its stops.
extension Layer {
  /// Returns the layer with the stops removed from one of its content's properties. The property has the value it had
  /// before it was keyed, or that of its first stop if the layer came from a document.
  public func unkeyed<Kind: LayerKind, Value>(_ path: WritableKeyPath<Kind, Value>) -> Layer {
    var layer: Layer = self
    do {
      _ = try content(as: Kind.self)
      for property in Kind.properties where property.path == path { layer.keyedContent[property.key] = nil }
    } catch {
      layer.keyedContent.add { throw error }
    }
    return layer
  }

  /// Returns the layer with one of its own properties no longer keyed, as a whole or in its parts.
  public func unkeyed<Value>(_ path: WritableKeyPath<Layer, Value>) -> Layer {
    var layer: Layer = self
    layer[keyPath: path] = self[keyPath: path]
    if path == \Layer.transform { layer.transform?.keyedProperties = KeyedProperties() }
    if path == \Layer.shadow { layer.shadow?.keyedProperties = KeyedProperties() }
    if path == \Layer.copies { layer.copies?.keyedProperties = KeyedProperties() }
    return layer
  }
}

extension Scene {
  /// Sets one property of a named layer's content.
  ///
  /// ```swift
  /// try bar.scene.set(\LabelLayer.text, to: "Saving", ofLayer: "title")
  /// ```
  public mutating func set<Kind: LayerKind, Value>(
    _ path: WritableKeyPath<Kind, Value>, to value: Value, ofLayer name: String
  ) throws {
    try updateLayer(named: name) { layer in
      let old: Kind = try layer.content(as: Kind.self)
      var content: Kind = old
      content[keyPath: path] = value
      // One key path, such as a label's font, can cover several document keys. Remove the stops of each that changed.
      for property in Kind.properties where property.write(old).line != property.write(content).line {
        layer.keyedContent[property.key] = nil
      }
      layer = layer.unkeyed(path)
      layer.content = content
    }
  }

  /// Sets one of a named layer's own properties, such as its opacity.
  public mutating func set<Value>(_ path: WritableKeyPath<Layer, Value>, to value: Value, ofLayer name: String) throws {
    try updateLayer(named: name) { $0[keyPath: path] = value }
  }

  /// Returns the scene with one property of a named layer's content set, as a document's `overrides` do.
  public func setting<Kind: LayerKind, Value>(
    _ path: WritableKeyPath<Kind, Value>, to value: Value, ofLayer name: String
  ) throws -> Scene {
    var scene: Scene = self
    try scene.set(path, to: value, ofLayer: name)
    return scene
  }

  /// Returns the scene with one of a named layer's own properties set.
  public func setting<Value>(_ path: WritableKeyPath<Layer, Value>, to value: Value, ofLayer name: String) throws
    -> Scene
  {
    var scene: Scene = self
    try scene.set(path, to: value, ofLayer: name)
    return scene
  }
}

extension Layer {
  func content<Kind: LayerKind>(as kind: Kind.Type) throws -> Kind {
    guard let content = content as? Kind else {
      throw RetroBarError(
        "\(name.map { "the layer \($0.quoted)" } ?? "it") is of the kind \(self.kind), not \(Kind.kind)")
    }
    return content
  }
}
