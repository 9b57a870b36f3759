// As much of glTF as own_engine.js needs. Matrices are flat arrays, column by column.

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const column = (matrix, index) => matrix.slice(4 * index, 4 * index + 3);
export const times = (a, b) => a.map((_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)] * b[i - (i % 4) + k], 0));

function localMatrix({ translation = [0, 0, 0], rotation: [x, y, z, w] = [0, 0, 0, 1], scale = [1, 1, 1] }) {
  const axes = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  return [...axes.flatMap((axis, i) => [...axis.map((it) => it * scale[i]), 0]), ...translation, 1];
}

export class Model {
  #binary;
  #world = [];

  constructor(glb) {
    const jsonLength = new DataView(glb).getUint32(12, true);
    this.json = JSON.parse(new window.TextDecoder().decode(new Uint8Array(glb, 20, jsonLength)));
    this.#binary = glb.slice(28 + jsonLength);
    const place = (index, parent) => {
      this.#world[index] = times(parent, localMatrix(this.json.nodes[index]));
      this.json.nodes[index].children?.forEach((child) => place(child, this.#world[index]));
    };
    this.json.scenes[0].nodes.forEach((root) => place(root, identity));
  }

  worldOf(node) {
    return node === null ? identity : this.#world[node];
  }

  numbers(accessor) {
    const { bufferView, componentType } = this.json.accessors[accessor];
    const { byteOffset = 0, byteLength } = this.json.bufferViews[bufferView];
    const Numbers = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType];
    return new Numbers(this.#binary, byteOffset, byteLength / Numbers.BYTES_PER_ELEMENT);
  }

  /** The weighted sum of one attribute of a primitive's morph targets, if it has any. */
  morph(mesh, primitive, attribute) {
    let sum;
    this.json.meshes[mesh].weights?.forEach((weight, target) => {
      const moves = this.numbers(primitive.targets[target][attribute]);
      sum ??= new Float32Array(moves.length);
      for (let i = 0; weight !== 0 && i < moves.length; ++i) {
        sum[i] += weight * moves[i];
      }
    });
    return sum;
  }

  jointMatrices(node) {
    const skin = this.json.skins?.[this.json.nodes[node].skin];
    const binds = skin && [...this.numbers(skin.inverseBindMatrices)];
    return skin?.joints.flatMap((joint, i) => times(this.#world[joint], binds.slice(16 * i, 16 * i + 16))) ?? identity;
  }

  /** The middle of a primitive at rest, in the world. */
  centreOf(node, primitive) {
    const { min, max } = this.json.accessors[primitive.attributes.POSITION];
    return column(times(this.#world[node], localMatrix({ translation: min.map((low, i) => (low + max[i]) / 2) })), 3);
  }
}
