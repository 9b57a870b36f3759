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
const finish = ['roughnessMap', 'metalnessMap', 'envMap'];

// The light that falls on a standard material, before any of it is lost to reflection.
const sumsLight = `
#undef RE_Direct
#define RE_Direct(light, position, normal, view, coat, surface, sums) sums.directDiffuse += saturate(dot(normal, light.direction)) * light.color
`;
const standIns = {
  // It has all that the buffers need but light, and costs least.
  unlit: { Material: THREE.MeshMatcapMaterial, illumination: 'vec3(1.0)' },
  // A white Lambert surface shows the light that falls on it.
  matte: { Material: THREE.MeshLambertMaterial, illumination: 'reflectedLight.directDiffuse + reflectedLight.indirectDiffuse' },
  standard: {
    Material: THREE.MeshStandardMaterial,
    prelude: sumsLight,
    illumination: '(reflectedLight.directDiffuse + irradiance) * RECIPROCAL_PI',
    // A metal keeps what it mirrors.
    sheen: 'reflectedLight.indirectSpecular * (1.0 - metal)',
  },
};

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
      const made = material.userData.celsmith ? makeBufferMaterial(material, id) : this.#makeStandIn(id, this.#kindOf(material));
      byId.set(id, made);
      material.addEventListener('dispose', () => made.dispose());
    }
    if (!material.userData.celsmith) {
      this.#follow(byId.get(id), material);
    }
    return byId.get(id);
  }

  #kindOf(material) {
    if (!this.#tellsLight || material.isMeshBasicMaterial) {
      return 'unlit';
    }
    return material.isMeshStandardMaterial ? 'standard' : 'matte';
  }

  #follow(standIn, material) {
    standIn.color.set(material.color?.isColor ? material.color : 0xffffff);
    Object.assign(standIn, { opacity: material.opacity, clippingPlanes: material.clippingPlanes });
    const isStandard = standIn.isMeshStandardMaterial;
    if (isStandard) {
      Object.assign(standIn, { roughness: material.roughness, metalness: material.metalness, envMapIntensity: material.envMapIntensity });
    }
    for (const key of [...shape, ...(isStandard ? finish : [])].filter((it) => material[it] !== undefined && material[it] !== standIn[it])) {
      standIn[key] = material[key];
      standIn.needsUpdate = true;
    }
  }

  #makeStandIn(id, kind) {
    const { Material, prelude = '', illumination, sheen = 'vec3(0.0)' } = standIns[kind];
    const standIn = new Material({ fog: false });
    standIn.customProgramCacheKey = () => 'celsmith stand-in';
    standIn.onBeforeCompile = (shader) => {
      shader.uniforms.draw_id = { value: id };
      shader.fragmentShader = shader.fragmentShader
        .replace('void main() {', `${prelude}${this.#source}\nvoid main() {`)
        .replace('#include <normal_fragment_begin>', 'vec3 base = diffuseColor.rgb;\ndiffuseColor.rgb = vec3(1.0);\n$&')
        .replace('#include <lights_physical_fragment>', 'float metal = metalnessFactor;\nmetalnessFactor = 0.0;\n$&')
        .replace('#include <opaque_fragment>', `writeBuffers(-vViewPosition, normal, base, ${illumination}, ${sheen});`);
    };
    return standIn;
  }
}
