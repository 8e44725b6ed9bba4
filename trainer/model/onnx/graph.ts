import { AttributeProto_AttributeType as AttributeType } from "onnx-buf";
import type { ElementType, Operators } from "./operators.ts";
import {
  type Attribute,
  attributeList,
  type Constant,
  type Elements,
  type Node,
  type Shape,
  serialize,
  type ValueInfo,
  valueInfo,
} from "./protobuf.ts";

/** The name of a tensor in a graph. */
export type Value = string & { readonly brand: unique symbol };
/** A plain number stands for a float constant; `undefined` for an optional input that is left out. */
export type Operand = Value | number | undefined;

export type RowOf = (rows: Value) => Value;

/** Gives the next state, and then any outputs to stack. */
type ScanBody = (state: Value, rowOf: RowOf) => Value[];

/** Builds one ONNX graph, node by node. */
export class Graph {
  private readonly nodes: Node[] = [];
  private readonly inputs: ValueInfo[] = [];
  private readonly outputs: ValueInfo[] = [];
  private readonly constants: (Constant & { name: Value })[] = [];
  private readonly literals = new Map<string, Value>();
  private count = 0;

  constructor(readonly name: string) {}

  input(name: string, type: ElementType, shape: Shape): Value {
    this.inputs.push(valueInfo(name, type, shape));
    return name as Value;
  }

  output(name: string, value: Value, shape: Shape): void {
    this.nodes.push({ opType: "Identity", input: [value], output: [name] });
    this.outputs.push(valueInfo(name, "float32", shape));
  }

  /** The same array given twice is stored once. */
  constant(elements: Elements | Promise<Elements>, shape: readonly number[]): Value {
    const same = this.constants.find((each) => each.elements === elements && `${each.shape}` === `${shape}`);
    if (same) return same.name;
    const name = this.freshName("constant");
    this.constants.push({ name, shape, elements });
    return name;
  }

  /** A tfjs tensor as a constant. It is read asynchronously, as a GPU requires. */
  weight(tensor: { shape: number[]; data(): Promise<Elements> }): Value {
    return this.constant(tensor.data(), tensor.shape);
  }

  /** The int64 list in which operators take axes, shapes and indices. */
  integers(...values: number[]): Value {
    return this.literal(BigInt64Array.from(values, BigInt), [values.length]);
  }

  op<Type extends keyof Operators>(type: Type, operands: readonly Operand[], attributes?: Operators[Type]): Value {
    return this.opWithOutputs(type, operands, 1, attributes)[0];
  }

  opWithOutputs<Type extends keyof Operators>(
    type: Type,
    operands: readonly Operand[],
    outputCount: number,
    attributes?: Operators[Type],
  ): Value[] {
    const output = Array.from({ length: outputCount }, () => this.freshName(type));
    this.nodes.push({
      opType: type,
      input: operands.map((each) =>
        typeof each === "number" ? this.literal(Float32Array.of(each), []) : (each ?? ""),
      ),
      output,
      attribute: attributeList(attributes ?? {}),
    });
    return output;
  }

  /** Runs `step` on each row of `rows`, handing its state on to the next, and stacks the outputs in the rows' order. */
  scan(
    start: Value,
    rows: Value,
    step: (state: Value, row: Value) => { state: Value; output: Value },
    direction: "forward" | "backward" = "forward",
  ): Value {
    const directions = [Number(direction === "backward")];
    const body: ScanBody = (before, rowOf) => {
      const { state, output } = step(before, rowOf(rows));
      return [state, output];
    };
    return this.addScan(start, body, { scan_input_directions: directions, scan_output_directions: directions })[1];
  }

  /** The last state of such a walk, down several tensors at once: `rowOf` gives the step's own row of each. */
  fold(start: Value, step: (state: Value, rowOf: RowOf) => Value): Value {
    return this.addScan(start, (state, rowOf) => [step(state, rowOf)])[0];
  }

  /** The bytes of `<name>.onnx`, and of the `<name>.data` that holds its large tensors. */
  serialize(): Promise<{ model: Uint8Array; data: Uint8Array }> {
    return serialize({ name: this.name, node: this.nodes, input: this.inputs, output: this.outputs }, this.constants);
  }

  private addScan(start: Value, step: ScanBody, attributes: Record<string, Attribute> = {}): Value[] {
    const [outer, inner] = [[start], [this.freshName("state")]];
    const outerNodes = this.nodes.length;
    const results = step(inner[0], (rows) => {
      outer.push(rows);
      inner.push(this.freshName("row"));
      return inner[inner.length - 1];
    });
    const [input, output] = [inner, results].map((values) => values.map((name) => ({ name })));
    const body = { name: this.freshName("body"), node: this.nodes.splice(outerNodes), input, output };
    const outputs = results.map(() => this.freshName("Scan"));
    this.nodes.push({
      opType: "Scan",
      input: outer,
      output: outputs,
      attribute: [
        { name: "body", type: AttributeType.GRAPH, g: body },
        ...attributeList({ num_scan_inputs: outer.length - 1, ...attributes }),
      ],
    });
    return outputs;
  }

  /** The runtime takes longer to open a graph with every constant, so a number that is used again is stored once. */
  private literal(elements: Float32Array | BigInt64Array, shape: readonly number[]): Value {
    const key = `${shape}:${elements}`;
    const value = this.literals.get(key) ?? this.constant(elements, shape);
    this.literals.set(key, value);
    return value;
  }

  private freshName(stem: string): Value {
    return `${stem}_${this.count++}` as Value;
  }
}
