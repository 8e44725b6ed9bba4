import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import { ELEMENT_TYPES, type ElementType, FLOAT_ATTRIBUTES, OPSET, type Operators } from "./operators.ts";

/** The name of a tensor in a graph. */
export type Value = string & { readonly brand: unique symbol };
/** A plain number stands for a float constant; `undefined` for an optional input that is left out. */
export type Operand = Value | number | undefined;
/** A string names an axis whose length varies. */
export type Shape = readonly (number | string)[];

type Elements = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;
type Attribute = number | string | number[];

/** Tensors from this size up go in the data file, which ONNX Runtime reads with half the WASM heap. */
const EXTERNAL_BYTES = 1024;
const ALIGNMENT = 64;

/** Builds one ONNX graph, node by node. */
export class Graph {
  private readonly nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  private readonly inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  private readonly outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  private readonly constants: { name: Value; shape: readonly number[]; elements: Elements | Promise<Elements> }[] = [];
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
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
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
        typeof each === "number" ? this.constant(Float32Array.of(each), []) : (each ?? ""),
      ),
      output,
      attribute: Object.entries<Attribute>(attributes ?? {}).map(([name, value]) => attribute(name, value)),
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
    const [state, row, last, stacked] = ["state", "row", "Scan", "Scan"].map((stem) => this.freshName(stem));
    const outerNodes = this.nodes.length;
    const next = step(state, row);
    const named = (values: Value[]) => values.map((name) => ({ name }));
    const [input, output] = [named([state, row]), named([next.state, next.output])];
    const body = { name: this.freshName("body"), node: this.nodes.splice(outerNodes), input, output };
    const directions = [Number(direction === "backward")];
    this.nodes.push({
      opType: "Scan",
      input: [start, rows],
      output: [last, stacked],
      attribute: [
        { name: "body", type: AttributeType.GRAPH, g: body },
        attribute("num_scan_inputs", 1),
        attribute("scan_input_directions", directions),
        attribute("scan_output_directions", directions),
      ],
    });
    return stacked;
  }

  /** The bytes of `<name>.onnx`, and of the `<name>.data` that holds its large tensors. */
  async serialize(): Promise<{ model: Uint8Array; data: Uint8Array }> {
    const initializer: MessageInitShape<typeof TensorProtoSchema>[] = [];
    const external: { offset: number; bytes: Uint8Array }[] = [];
    let size = 0;
    for (const { name, shape, elements } of this.constants) {
      const values = await elements;
      const bytes = new Uint8Array(values.buffer as ArrayBuffer, values.byteOffset, values.byteLength);
      const header = { name, dims: shape.map(BigInt), dataType: ELEMENT_TYPES[elementType(values)] };
      if (bytes.length < EXTERNAL_BYTES) {
        initializer.push({ ...header, rawData: bytes });
        continue;
      }
      const place = { location: `${this.name}.data`, offset: `${size}`, length: `${bytes.length}` };
      const externalData = Object.entries(place).map(([key, value]) => ({ key, value }));
      initializer.push({ ...header, dataLocation: DataLocation.EXTERNAL, externalData });
      external.push({ offset: size, bytes });
      size += Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT;
    }
    const data = new Uint8Array(size);
    for (const { offset, bytes } of external) data.set(bytes, offset);
    const model = create(ModelProtoSchema, {
      irVersion: 9n,
      producerName: "earthmark",
      opsetImport: [{ domain: "", version: BigInt(OPSET) }],
      graph: { name: this.name, node: this.nodes, input: this.inputs, output: this.outputs, initializer },
    });
    return { model: toBinary(ModelProtoSchema, model), data };
  }

  private freshName(stem: string): Value {
    return `${stem}_${this.count++}` as Value;
  }
}

function elementType(elements: Elements): ElementType {
  if (elements instanceof Float32Array) return "float32";
  if (elements instanceof Int8Array) return "int8";
  if (elements instanceof Uint8Array) return "uint8";
  return elements instanceof Int32Array ? "int32" : "int64";
}

function valueInfo(name: string, type: ElementType, shape: Shape): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = shape.map((axis) => ({
    value:
      typeof axis === "string"
        ? { case: "dimParam" as const, value: axis }
        : { case: "dimValue" as const, value: BigInt(axis) },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType: ELEMENT_TYPES[type], shape: { dim } } } } };
}

function attribute(name: string, value: Attribute): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === "string") return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  if (FLOAT_ATTRIBUTES.has(name)) return { name, type: AttributeType.FLOAT, f: value };
  return { name, type: AttributeType.INT, i: BigInt(value) };
}
