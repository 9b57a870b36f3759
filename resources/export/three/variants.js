// Blends between the variants of a look. Each thing that differs has a list of states, one for each variant.
import * as THREE from 'three';
import look from './look.js';
import { toValue } from './materials.js';

const steppedInLights = ['kind', 'groups', 'bands'];

function mixed(name, nearer, farther, share) {
  if (name === 'azimuth') {
    return nearer + (THREE.MathUtils.euclideanModulo(farther - nearer + Math.PI, 2 * Math.PI) - Math.PI) * share;
  }
  if (typeof nearer === 'number') {
    return steppedInLights.includes(name) || look.stepped.includes(name) ? nearer : THREE.MathUtils.lerp(nearer, farther, share);
  }
  if (name === 'name' || typeof nearer === 'boolean') {
    return nearer;
  }
  const asVector = (value) => new THREE.Vector3(...toValue(value));
  return asVector(nearer).lerp(asVector(farther), share).toArray();
}

/** A place between two variants. */
export class Blend {
  /** `from` and `to` are indices. */
  constructor(from, to = from, amount = 0) {
    [this.nearer, this.farther] = amount < 0.5 ? [from, to] : [to, from];
    this.share = Math.max(Math.min(amount, 1 - amount), 0);
  }

  /** What only one of the two states has is taken as it is. Colours and vectors come out as three linear numbers. */
  values(states) {
    const [nearer, farther] = [states[this.nearer], states[this.farther]];
    const both = { ...farther, ...nearer };
    return Object.fromEntries(Object.keys(both).map((name) => [name, mixed(name, both[name], farther[name] ?? both[name], this.share)]));
  }

  /** Sets those of the uniforms that differ between variants, and leaves the rest as the app has them. */
  setUniforms(uniforms, states) {
    for (const [name, value] of Object.entries(this.values(states))) {
      if (Array.isArray(value)) {
        uniforms[name]?.value.fromArray(value);
      } else if (name in uniforms) {
        uniforms[name].value = value;
      }
    }
  }
}
