/// Flattens formulas into the list that a player evaluates, storing each operation once.
package struct FormulaList: Sendable {
  package private(set) var formulas: [RigFormula] = []
  private var indices: [RigFormula: Int] = [:]
  private var indicesOfNodes: [Formula.Node: Int] = [:]

  package init() {}

  /// Returns the index of a formula, after adding it if it is new.
  package mutating func add(_ formula: Formula) -> Int {
    let terms: [RigFormula.Term] = formula.terms.map { RigFormula.Term(factor: $0.factor, operand: add($0.node)) }
    if terms.count == 1, terms[0].factor == 1, formula.constant == 0 { return terms[0].operand }
    return add(.sum(constant: formula.constant, terms: terms))
  }

  private mutating func add(_ node: Formula.Node) -> Int {
    if let index = indicesOfNodes[node] { return index }
    let flat: RigFormula =
      switch node.operation {
      case .input(let input): .input(input)
      case .product(let first, let second): .product(add(first), add(second))
      case .minimum(let first, let second): .minimum(add(first), add(second))
      case .maximum(let first, let second): .maximum(add(first), add(second))
      case .floor(let operand): .floor(add(operand))
      case .table(let operand, let x, let y): .table(add(operand), x: x, y: y)
      }
    let index: Int = add(flat)
    indicesOfNodes[node] = index
    return index
  }

  private mutating func add(_ formula: RigFormula) -> Int {
    if let index = indices[formula] { return index }
    formulas.append(formula)
    indices[formula] = formulas.count - 1
    return formulas.count - 1
  }
}
