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
import { ELEMENT_TYPES, type ElementType, FLOAT_ATTRIBUTES, OPSET } from "./operators.ts";

export type Node = MessageInitShape<typeof NodeProtoSchema>;
export type ValueInfo = MessageInitShape<typeof ValueInfoProtoSchema>;
export type Attribute = number | string | number[];
export type Elements = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;
/** A string names an axis whose length varies. */
export type Shape = readonly (number | string)[];

export interface Constant {
  name: string;
  shape: readonly number[];
  elements: Elements | Promise<Elements>;
}

/** Tensors from this size up go in the data file, which ONNX Runtime reads with half the WASM heap. */
const EXTERNAL_BYTES = 1024;
const ALIGNMENT = 64;

export async function serialize(
  graph: { name: string; node: Node[]; input: ValueInfo[]; output: ValueInfo[] },
  constants: readonly Constant[],
): Promise<{ model: Uint8Array; data: Uint8Array }> {
  const initializer: MessageInitShape<typeof TensorProtoSchema>[] = [];
  const external: { offset: number; bytes: Uint8Array }[] = [];
  let size = 0;
  for (const { name, shape, elements } of constants) {
    const values = await elements;
    const bytes = new Uint8Array(values.buffer as ArrayBuffer, values.byteOffset, values.byteLength);
    const header = { name, dims: shape.map(BigInt), dataType: ELEMENT_TYPES[elementType(values)] };
    if (bytes.length < EXTERNAL_BYTES) {
      initializer.push({ ...header, rawData: bytes });
      continue;
    }
    const place = { location: `${graph.name}.data`, offset: `${size}`, length: `${bytes.length}` };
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
    graph: { ...graph, initializer },
  });
  return { model: toBinary(ModelProtoSchema, model), data };
}

function elementType(elements: Elements): ElementType {
  if (elements instanceof Float32Array) return "float32";
  if (elements instanceof Int8Array) return "int8";
  if (elements instanceof Uint8Array) return "uint8";
  return elements instanceof Int32Array ? "int32" : "int64";
}

export function valueInfo(name: string, type: ElementType, shape: Shape): ValueInfo {
  const dim = shape.map((axis) => ({
    value:
      typeof axis === "string"
        ? { case: "dimParam" as const, value: axis }
        : { case: "dimValue" as const, value: BigInt(axis) },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType: ELEMENT_TYPES[type], shape: { dim } } } } };
}

export function attributeList(attributes: Record<string, Attribute>): MessageInitShape<typeof AttributeProtoSchema>[] {
  return Object.entries(attributes).map(([name, value]) => {
    if (typeof value === "string") return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
    if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
    if (FLOAT_ATTRIBUTES.has(name)) return { name, type: AttributeType.FLOAT, f: value };
    return { name, type: AttributeType.INT, i: BigInt(value) };
  });
}
