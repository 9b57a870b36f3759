// Builds three.js materials from look.js and shaders.js.
import * as THREE from 'three';
import shaders from './shaders.js';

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
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights), pass_opacity: { value: 1 }, ...uniforms },
    defines: { USE_TANGENT: '', USE_COLOR_ALPHA: '', USE_UV1: '', USE_UV2: '', USE_UV3: '', ...defines },
    lights: true,
    premultipliedAlpha: true,
    forceSinglePass: true,
    shadowSide: THREE.DoubleSide,
    ...settings,
  });
  material.userData.celsmith = true;
  const hullData = { uv2: [0, 0], uv3: [0, 0], texcoord_4: [0, 0], texcoord_5: [0, 0] };
  Object.assign(material.defaultAttributeValues, { color: [1, 1, 1, 1], ...hullData });
  return material;
}

/** The materials that one mesh is drawn with, each with its render order: its surface, then any further passes. */
export function makePasses(description, uniforms, id, showsThroughHair) {
  const { surface, hull, blended, writesDepth, isHair, throughOpacity } = description;
  const side = description.twoSided ? THREE.DoubleSide : THREE.FrontSide;
  const order = blended ? 20 + description.queueOffset - (writesDepth ? 20 : 0) : 0;
  // The stencil is 1 where hair is in front.
  const marks = {
    stencilWrite: showsThroughHair && (isHair || writesDepth),
    stencilRef: isHair ? 1 : 0,
    stencilZPass: THREE.ReplaceStencilOp,
  };
  const behindHair = { stencilWrite: true, stencilRef: 1, stencilFunc: THREE.EqualStencilFunc, transparent: true };
  const withId = (value) => ({ ...uniforms, draw_id: { value } });

  if (description.isBackdrop) {
    // Drawn first, so that it cannot cut into the outlines of what stands on it.
    const blend = { blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, depthWrite: false };
    return [[makeMaterial(surface, withId(id), {}, blend), -100]];
  }
  const settings = { transparent: blended, depthWrite: writesDepth, ...marks };
  const passes = [[makeMaterial(surface, withId(id), {}, { side, ...settings }), order]];
  if (description.cutout) {
    // three.js cuts shadows by these two.
    Object.assign(passes[0][0], { map: uniforms.model_base_map?.value, alphaTest: uniforms.model_alpha_cutoff.value });
  }
  if (hull) {
    passes.push([makeMaterial(hull, withId(-id), { HULL: '' }, { side: THREE.BackSide, ...settings }), order + 0.5]);
  }
  if (showsThroughHair && !isHair && !blended) {
    const depthOnly = { side, colorWrite: false, ...behindHair };
    passes.push([makeMaterial(surface, withId(0), { THROUGH_HAIR: '' }, depthOnly), 100]);
  }
  if (showsThroughHair && throughOpacity > 0) {
    const faint = { ...withId(0), pass_opacity: { value: throughOpacity } };
    passes.push([makeMaterial(surface, faint, { THROUGH_HAIR: '' }, { depthWrite: false, ...behindHair }), 101]);
  }
  return passes;
}
