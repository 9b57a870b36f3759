// Builds three.js materials from look.js and shaders.js.
import * as THREE from 'three';
import shaders from './shaders.js';

/** Tells the materials of this export from those of another. */
export const owner = import.meta.url;

/** What drives wind, water and clouds. Replace `now` to pause them, or to give them the app's own seconds. */
export const clock = { now: () => document.timeline.currentTime / 1000 };
export const gameTime = {
  get value() {
    return clock.now();
  },
};

export function toValue(value) {
  if (typeof value === 'string') {
    return new THREE.Color(value);
  }
  return Array.isArray(value) ? new THREE.Vector3(...value) : value;
}

async function loadTexture({ file, isColor, repeats, nearest }) {
  const texture = await new THREE.TextureLoader().loadAsync(new URL(file, import.meta.url).href);
  texture.flipY = false;
  texture.colorSpace = isColor ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  texture.wrapS = texture.wrapT = repeats ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  if (nearest) {
    texture.magFilter = THREE.NearestFilter;
    texture.minFilter = THREE.NearestMipmapLinearFilter;
  }
  return texture;
}

/** `textures` is a Map that lets several materials share an image. */
export async function makeUniforms(description, textures) {
  const uniforms = {};
  for (const [name, value] of Object.entries(description.values)) {
    uniforms[name] = { value: toValue(value) };
  }
  for (const [name, sampler] of Object.entries(description.textures)) {
    const key = JSON.stringify(sampler);
    textures.set(key, textures.get(key) ?? loadTexture(sampler));
    uniforms[name] = { value: await textures.get(key) };
  }
  return uniforms;
}

function makeMaterial([vertex, fragment], uniforms, defines, settings) {
  const material = new THREE.ShaderMaterial({
    vertexShader: shaders[vertex],
    fragmentShader: shaders[fragment],
    uniforms: { ...THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]), pass_opacity: { value: 1 }, game_time: gameTime, ...uniforms },
    defines: { USE_TANGENT: '', USE_COLOR_ALPHA: '', USE_UV1: '', USE_UV2: '', USE_UV3: '', ...defines },
    lights: true,
    fog: true,
    premultipliedAlpha: true,
    forceSinglePass: true,
    shadowSide: THREE.DoubleSide,
    ...settings,
  });
  material.userData.celsmith = owner;
  const hullData = { uv2: [0, 0], uv3: [0, 0], texcoord_4: [0, 0], texcoord_5: [0, 0] };
  Object.assign(material.defaultAttributeValues, { color: [1, 1, 1, 1], ...hullData });
  return material;
}

const sides = { none: THREE.DoubleSide, front: THREE.BackSide, back: THREE.FrontSide };
// The stencil is 1 where hair is in front.
const stencils = {
  ignore: {},
  clear: { stencilWrite: true, stencilRef: 0, stencilZPass: THREE.ReplaceStencilOp },
  mark: { stencilWrite: true, stencilRef: 1, stencilZPass: THREE.ReplaceStencilOp },
  whereMarked: { stencilWrite: true, stencilRef: 1, stencilFunc: THREE.EqualStencilFunc },
};

/** The material for one of the passes that a mesh is drawn in, and its render order. */
export function makePass(pass, uniforms, id) {
  const isBehindHair = pass.stencil === 'whereMarked';
  const own = { ...uniforms, draw_id: { value: isBehindHair ? 0 : id } };
  if (pass.kind === 'throughHair') {
    own.pass_opacity = uniforms.fringe_opacity;
  }
  const defines = { ...(pass.kind === 'hull' && { HULL: '' }), ...(isBehindHair && { THROUGH_HAIR: '' }) };
  const state = { side: sides[pass.cull], depthWrite: pass.writesDepth, colorWrite: pass.writesColor, ...stencils[pass.stencil] };
  if (pass.isBackdrop) {
    // It blends among the opaque objects, before them all, so that it cannot cut into their outlines.
    return [makeMaterial(pass.shaders, own, defines, { ...state, blending: THREE.CustomBlending, blendSrc: THREE.OneFactor }), pass.order];
  }
  // Blended passes follow the app's own, whose order is 0, and a hull follows its surface.
  const order = pass.order + (pass.blends ? 20 : 0) + (pass.kind === 'hull' ? 0.5 : 0);
  return [makeMaterial(pass.shaders, own, defines, { ...state, transparent: pass.blends || isBehindHair }), order];
}

/** Cuts and sways a mesh's shadow as its surface is. */
export function makeShadowMaterial(shaderNames, uniforms) {
  return makeMaterial(shaderNames, uniforms, {}, { lights: false, fog: false });
}

/** For the second draw of a screen chain: the same material, writing the chain's buffers with an id of its own. */
export function makeBufferMaterial(material, id) {
  const twin = new THREE.ShaderMaterial();
  // A copy would clone every texture among the uniforms.
  THREE.Material.prototype.copy.call(twin, material);
  for (const key of ['vertexShader', 'fragmentShader', 'lights', 'defaultAttributeValues']) {
    twin[key] = material[key];
  }
  twin.defines = { ...material.defines, BUFFERS: '' };
  twin.uniforms = { ...material.uniforms, ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights), draw_id: { value: id } };
  return twin;
}
