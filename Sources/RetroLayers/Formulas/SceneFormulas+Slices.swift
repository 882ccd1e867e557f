// Works out what each slice depends on, from its layer and from the ancestors that clip, fade and move it.
extension SceneFormulas {
  /// Returns the models of a slice's parts, bottom first. Most slices have one part.
  ///
  /// With `tints`, a player supplies the bar's colour, so its stops do not select a look.
  package func models(of slice: Slice, tints: Bool) throws -> [SliceModel] {
    var builder: ModelBuilder = ModelBuilder(formulas: self, tints: tints)
    guard let index = slice.layer else {
      builder.addMarks(of: bar.along(bar.bar.picture), across: bar.across(bar.bar.picture))
      return [builder.finished(builder.model)]
    }
    builder.model = fades(of: slice)
    return try builder.models(of: index, isShadow: slice == .shadow(layer: index))
  }

  /// Returns a model that holds only a slice's keyed opacities, which a player can apply to sampled pictures too.
  package func fades(of slice: Slice) -> SliceModel {
    var model: SliceModel = SliceModel()
    for index in slice.layer.map(tree.lineage)?.reversed() ?? [] {
      let node: LayerTree.Node = tree.nodes[index]
      // Copies that share the value each have an opacity of their own.
      guard node.sharedCopy == nil || node.copyCount == 1, let own = try? progress(ofLayer: index).value else { break }
      if node.hasKeyedOpacity || node.layer.opacity < 1 { model.fadingLayer = model.fadingLayer ?? index }
      guard node.hasKeyedOpacity else { continue }
      model.opacities.append(node.layer.keyedProperties.formula(of: "opacity", else: 1.0, in: bar, own: own) { $0 })
      model.edits[index, default: LayerEdit()].removesOpacity = true
    }
    return model
  }

  /// How far a slice moves as the picture grows, if it keeps its place in the nearest frame that follows only the length.
  package func drift(of slice: Slice) -> Formula {
    for index in slice.layer.map(tree.lineage) ?? [] where tree.nodes[index].trackOwner == nil {
      guard let middle = try? frame(of: index).along.middle, middle.inputs.isSubset(of: [.length]) else { continue }
      return bar.inPicture(middle)
    }
    return bar.inPicture(bar.track.middle)
  }
}
