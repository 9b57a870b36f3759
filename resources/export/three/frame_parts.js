// Draws parts of a frame: the opaque objects, the transparent ones, or the screen chain's buffers.
// It chooses as the renderer is about to draw each object, so that nothing in the app's scene is changed.
import * as THREE from 'three';
import { makeBufferMaterial } from './materials.js';

export function isTransparent(material) {
  return material.transparent || material.transmission > 0;
}

/** `choose(material, object)` gives the material to draw an object with, or nothing. Shadow maps and mirrors have all. */
export function renderChosen(renderer, scene, camera, target, choose) {
  const draw = renderer.renderBufferDirect;
  renderer.renderBufferDirect = (seenBy, within, geometry, material, object, group) => {
    const chosen = renderer.getRenderTarget() === target ? choose(material, object) : material;
    if (chosen) {
      draw.call(renderer, seenBy, within, geometry, chosen, object, group);
    }
  };
  try {
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
  } finally {
    renderer.renderBufferDirect = draw;
  }
}

const shape = ['map', 'alphaMap', 'alphaTest', 'side', 'vertexColors', 'flatShading', 'displacementMap', 'wireframe'];

/** For each material, one that writes the screen chain's buffers in its place. */
export class BufferMaterials {
  #source;
  #tellsLight;
  #made = new WeakMap();

  /** `source` is that of stand_in.glsl. */
  constructor(source, tellsLight) {
    this.#source = source;
    this.#tellsLight = tellsLight;
  }

  of(material, id) {
    const byId = this.#made.get(material) ?? this.#made.set(material, new Map()).get(material);
    if (!byId.has(id)) {
      const made = material.userData.celsmith ? makeBufferMaterial(material, id) : this.#makeStandIn(id, this.#tellsLight && !material.isMeshBasicMaterial);
      byId.set(id, made);
      material.addEventListener('dispose', () => made.dispose());
    }
    if (!material.userData.celsmith) {
      this.#follow(byId.get(id), material);
    }
    return byId.get(id);
  }

  #follow(standIn, material) {
    standIn.color.set(material.color?.isColor ? material.color : 0xffffff);
    Object.assign(standIn, { opacity: material.opacity, clippingPlanes: material.clippingPlanes });
    for (const key of shape.filter((it) => material[it] !== undefined && material[it] !== standIn[it])) {
      standIn[key] = material[key];
      standIn.needsUpdate = true;
    }
  }

  // A white Lambert surface shows the light that falls on it. A matcap has all the rest, and costs less.
  #makeStandIn(id, isLit) {
    const standIn = new (isLit ? THREE.MeshLambertMaterial : THREE.MeshMatcapMaterial)({ fog: false });
    const illumination = isLit ? 'reflectedLight.directDiffuse + reflectedLight.indirectDiffuse' : 'vec3(1.0)';
    standIn.customProgramCacheKey = () => 'celsmith stand-in';
    standIn.onBeforeCompile = (shader) => {
      shader.uniforms.draw_id = { value: id };
      shader.fragmentShader = shader.fragmentShader
        .replace('void main() {', `${this.#source}\nvoid main() {`)
        .replace('#include <normal_fragment_begin>', 'vec3 base = diffuseColor.rgb;\ndiffuseColor.rgb = vec3(1.0);\n$&')
        .replace('#include <opaque_fragment>', `writeBuffers(-vViewPosition, normal, base, ${illumination});`);
    };
    return standIn;
  }
}
