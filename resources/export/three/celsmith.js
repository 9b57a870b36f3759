// Puts a Celsmith look on a three.js model. Its values are in look.js.
import * as THREE from 'three';
import { Pass } from 'three/addons/postprocessing/Pass.js';
import { drawOpaqueDepth, opaqueDepth } from './behind.js';
import { lightingOf, makeLight, setLight } from './lights.js';
import look from './look.js';
import { makePass, makeShadowMaterial, makeUniforms, toValue } from './materials.js';
import { Screen } from './screen.js';
import { Blend } from './variants.js';

export { clock } from './materials.js';

// Instances share their images.
const textures = new Map();
const unseen = new THREE.MeshBasicMaterial({ visible: false });

/** The camera that the look was exported with. */
export function makeCamera(aspect) {
  const { eye, target, fov, ortho, clip } = look.camera;
  const half = ortho / 2;
  const camera = ortho > 0
    ? new THREE.OrthographicCamera(-half * aspect, half * aspect, half, -half, ...clip)
    : new THREE.PerspectiveCamera(fov, aspect, ...clip);
  camera.position.fromArray(eye);
  camera.lookAt(...target);
  return camera;
}

/** A disc whose UVs are its own x and z. */
function makeGround({ name, centre, radius }) {
  const disc = new THREE.CircleGeometry(1, 64).rotateX(-Math.PI / 2);
  const { position, uv } = disc.attributes;
  for (let i = 0; i < position.count; ++i) {
    uv.setXY(i, position.getX(i), position.getZ(i));
  }
  const ground = new THREE.Mesh(disc, new THREE.MeshBasicMaterial({ name }));
  ground.position.fromArray(centre);
  ground.scale.setScalar(radius);
  return Object.assign(ground, { name: 'Ground' });
}

/** The uniforms that one model's materials take from its head bone. */
function makeHead(model, { bone, offset, fringe }) {
  let carrier = model;
  model.traverse((object) => (carrier = bone !== null && (object.userData.name ?? object.name) === bone ? object : carrier));
  const uniforms = {
    fringe: { value: new THREE.Vector4() },
    head_bone_right: { value: new THREE.Vector3() },
    head_bone_up: { value: new THREE.Vector3() },
    head_bone_centre: { value: new THREE.Vector3() },
  };
  function follow() {
    const head = new THREE.Matrix4().fromArray(offset).premultiply(carrier.matrixWorld);
    uniforms.head_bone_right.value.setFromMatrixColumn(head, 0);
    uniforms.head_bone_up.value.setFromMatrixColumn(head, 1);
    uniforms.head_bone_centre.value.setFromMatrixPosition(head);
    uniforms.fringe.value.set(...uniforms.head_bone_centre.value, fringe);
  }
  return { uniforms, follow };
}

/** What a material takes from the scene each time that it is drawn. `uniforms` are those that the app may change. */
function followScene(uniforms, head, readsBehind) {
  const own = { light_styles: { value: null }, ambient_sky: { value: new THREE.Color() }, ambient_ground: { value: new THREE.Color() } };
  function onBeforeRender(renderer, scene, camera) {
    if (readsBehind) {
      drawOpaqueDepth(renderer, scene, camera);
    }
    const lighting = lightingOf(renderer, scene, camera);
    own.light_styles.value = lighting.styles;
    for (const side of ['sky', 'ground']) {
      const ofLook = lighting.hasRig && uniforms[`ambient_${side}`] ? [...uniforms[`ambient_${side}`].value] : [0, 0, 0];
      own[`ambient_${side}`].value.fromArray(ofLook).add(lighting[side]);
    }
    head.follow();
  }
  return { uniforms: { ...uniforms, ...own, ...(readsBehind && { opaque_depth: opaqueDepth }) }, onBeforeRender };
}

/** A child that draws the same geometry, in the same pose. */
function twinOf(mesh, settings) {
  const twin = Object.assign(mesh.clone(false), { name: '', morphTargetInfluences: mesh.morphTargetInfluences }, settings);
  twin.layers = mesh.layers;
  new THREE.Matrix4().decompose(twin.position, twin.quaternion, twin.scale);
  return twin;
}

/**
 * The settings of a mesh for its first pass, and a child for each further one. A mesh has one order and one way to cast
 * shadows, so where it has several materials, every pass of a `slot` is a child.
 */
function dress({ mesh, slot }, { material, id }, scale, followers) {
  const description = look.materials[material];
  const { uniforms, onBeforeRender } = followers[material];
  const own = { ...uniforms, object_scale: { value: scale } };
  const all = description.passes.map((pass) => makePass(pass, own, id));
  all.forEach(([passMaterial]) => (passMaterial.onBeforeRender = onBeforeRender));
  const [[surface, order], ...further] = all;
  const shadow = description.shadow && makeShadowMaterial(description.shadow, own);
  // Its bounds at rest say little about a pose.
  mesh.frustumCulled &&= !mesh.isSkinnedMesh;
  const inSlot = (it) => (slot === undefined ? it : mesh.material.map((_, index) => (index === slot ? it : unseen)));
  const passes = further.map(([passMaterial, renderOrder]) => {
    const receiveShadow = description.takesShadows && !('HULL' in passMaterial.defines);
    return twinOf(mesh, { material: inSlot(passMaterial), renderOrder, castShadow: false, receiveShadow });
  });
  const shadows = { receiveShadow: description.takesShadows, castShadow: description.castsShadow, customDepthMaterial: shadow, customDistanceMaterial: shadow };
  const settings = { material: inSlot(surface), renderOrder: order, ...shadows };
  const materials = all.map(([passMaterial]) => passMaterial);
  if (slot === undefined) {
    return { passes, settings, materials };
  }
  mesh.material = mesh.material.map((it, index) => (index === slot ? unseen : it));
  return { passes: [twinOf(mesh, settings), ...passes], settings: {}, materials };
}

/** What a mesh wears in each variant. Each outfit is made when it is first worn. */
function wardrobeOf(part, draw, followers) {
  const { mesh } = part;
  const outfits = new Map();
  let worn;
  function wear(variant) {
    const key = JSON.stringify(draw.variants[variant]);
    outfits.set(key, outfits.get(key) ?? dress(part, draw.variants[variant], draw.scale, followers));
    if (worn !== outfits.get(key)) {
      worn?.passes.forEach((pass) => pass.removeFromParent());
      worn = outfits.get(key);
      Object.assign(mesh, worn.settings);
      worn.passes.forEach((pass) => mesh.add(pass));
    }
  }
  function takeOff() {
    worn?.passes.forEach((pass) => pass.removeFromParent());
    return [...outfits.values()].flatMap(({ materials }) => materials);
  }
  return { wear, takeOff };
}

/** Takes the place of a RenderPass. */
class LookPass extends Pass {
  #draw;

  constructor(scene, camera, draw) {
    super();
    Object.assign(this, { scene, camera, needsSwap: false });
    this.#draw = draw;
  }

  render(renderer, writeBuffer, readBuffer) {
    this.#draw(renderer, this.scene, this.camera, this.renderToScreen ? null : readBuffer);
  }
}

/** Each mesh of a model, or each slot of one that has several materials, with the name of the material that it came with. */
function partsOf(model) {
  const parts = [];
  model.traverse((mesh) => {
    for (const [index, { name }] of mesh.isMesh ? [mesh.material].flat().entries() : []) {
      // A material of model.glb has the number of its draw, which outlasts a change of look where its name may not.
      const number = look.draws.find((draw) => draw.name === name)?.number;
      parts.push({ mesh, slot: Array.isArray(mesh.material) ? index : undefined, name, number });
    }
  });
  return parts;
}

function drawOf({ name, number }) {
  return look.draws.find((draw) => (number ? draw.number === number : draw.name === name));
}

/** All that look.js describes, for one instance. */
async function makeFitting(model, parts) {
  const heads = look.heads.map((head) => makeHead(model, head));
  const uniforms = {};
  const followers = {};
  for (const [name, description] of Object.entries(look.materials)) {
    uniforms[name] = { ...(await makeUniforms(description, textures)), ...heads[description.head].uniforms };
    followers[name] = followScene(uniforms[name], heads[description.head], description.readsBehind);
  }
  const ground = look.ground ? [makeGround(look.ground)] : [];
  const wardrobes = [...ground.flatMap(partsOf), ...parts].flatMap((part) => {
    const draw = drawOf(part);
    return draw ? [wardrobeOf(part, draw, followers)] : [];
  });

  const onCamera = new THREE.Group();
  onCamera.matrixAutoUpdate = false;
  // For the app's own materials. Ours have the look's ambient light among their values.
  const ambient = new THREE.HemisphereLight(0, 0, Math.PI);
  ambient.userData.isOfLook = true;
  const rig = new THREE.Group().add(onCamera, ambient, ...ground);
  const lights = look.lights.map(({ state }) => makeLight(state, look.bounds));
  lights.forEach((light, index) => (look.lights[index].state.followsCamera ? onCamera : rig).add(light));
  const pivot = new THREE.Vector3(...look.bounds.pivot);
  const firstTurn = makeCamera(1).quaternion.invert();
  const screens = [];
  for (const description of look.screens) {
    const background = await makeUniforms(description.background, textures);
    screens.push({ description, background, screen: new Screen(description, background) });
  }
  let screen;

  function follow(blend) {
    wardrobes.forEach((wardrobe) => wardrobe.wear(blend.nearer));
    Object.entries(look.materials).forEach(([name, { states }]) => blend.setUniforms(uniforms[name], states));
    look.lights.forEach(({ state, states }, index) => {
      const { color, ...rest } = { ...state, ...blend.values(states) };
      setLight(lights[index], { ...rest, color: new THREE.Color(...toValue(color)) }, look.bounds);
    });
    for (const disc of ground) {
      const { visible = disc.visible, radius = disc.scale.x } = blend.values(look.ground.states);
      disc.visible = visible;
      disc.scale.setScalar(radius);
    }
    const { sky, ground: below } = blend.values(look.variants.map((variant) => variant.ambient));
    ambient.color.fromArray(sky);
    ambient.groundColor.fromArray(below);
    const { description, background } = ({ screen } = screens[look.variants[blend.nearer].screen]);
    blend.setUniforms(background, description.background.states);
    for (const [name, value] of Object.entries(blend.values(description.states))) {
      if (name in screen.values) {
        screen.values[name] = toValue(value);
      }
    }
  }

  function draw(showsLookSky, renderer, scene, camera, output) {
    const turn = camera.getWorldQuaternion(new THREE.Quaternion()).multiply(firstTurn);
    onCamera.matrix.compose(pivot.clone().sub(pivot.clone().applyQuaternion(turn)), turn, onCamera.scale);
    onCamera.matrixWorldNeedsUpdate = true;
    screen.render(renderer, scene, camera, output, { subject: model, keyLight: lights[0], showsLookSky });
  }

  function dispose() {
    screens.forEach((it) => it.screen.dispose());
    lights.forEach((light) => light.dispose());
  }
  return { rig, uniforms, follow, draw, dispose, takeOff: () => wardrobes.map((it) => it.takeOff()).flat(), screen: () => screen };
}

function blendOf(from, to, amount) {
  const indexOf = (wanted) => {
    const index = look.variants.findIndex(({ name }) => name === wanted);
    if (index < 0) {
      throw new Error(`The look has no variant called "${wanted}". It has: ${look.variants.map(({ name }) => name).join(', ')}`);
    }
    return index;
  };
  return new Blend(indexOf(from), indexOf(to), amount);
}

/**
 * Replaces the model's materials, by name. The model may be model.glb, or your own file with the same material names.
 * Call it once for each instance. With no model, it gives the rig and the screen chain alone. README.md has the rest.
 */
export async function applyLook(model = new THREE.Group()) {
  const parts = partsOf(model);
  const rig = new THREE.Group();
  rig.userData.isCelsmithRig = true;
  let fitting;
  let chosen;

  function blendVariants(...choice) {
    fitting.follow(blendOf(...choice));
    chosen = choice;
  }

  // Gives the materials that it took off.
  async function refit() {
    const earlier = fitting;
    fitting = await makeFitting(model, parts);
    const takenOff = earlier?.takeOff() ?? [];
    const isKnown = chosen?.slice(0, 2).every((wanted) => look.variants.some(({ name }) => name === wanted));
    fitting.follow(isKnown ? blendOf(...chosen) : new Blend(look.shownVariant));
    rig.add(fitting.rig);
    if (earlier) {
      const { layers, smoothLines } = earlier.screen();
      Object.assign(fitting.screen(), { layers, smoothLines });
      earlier.rig.removeFromParent();
      earlier.dispose();
    }
    return takenOff;
  }
  await refit();

  return {
    rig,
    get uniforms() {
      return fitting.uniforms;
    },
    render: (renderer, scene, camera) => fitting.draw(true, renderer, scene, camera, renderer.getRenderTarget()),
    makePass: (scene, camera) => new LookPass(scene, camera, (...frame) => fitting.draw(false, ...frame)),
    dispose: () => fitting.dispose(),
    get screen() {
      return fitting.screen();
    },
    get variants() {
      return look.variants.map(({ name }) => name);
    },
    showVariant: (name) => blendVariants(name, name, 0),
    blendVariants,
    refit,
  };
}
