// Puts a Celsmith look on a three.js model. Its values are in look.js.
import * as THREE from 'three';
import { lightsIn, makeLight, setLight, stylesOf, toKeyLight } from './lights.js';
import look from './look.js';
import { makePass, makeShadowMaterial, makeUniforms, toValue } from './materials.js';
import { Screen } from './screen.js';
import { Blend } from './variants.js';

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

/** The settings of a mesh for its first pass, and a child for each further one. */
function dress(mesh, { material, id }, scale, uniforms) {
  const description = look.materials[material];
  const own = { ...uniforms[material], object_scale: { value: scale } };
  const [[surface, order], ...further] = description.passes.map((pass) => makePass(pass, own, id));
  const shadow = description.shadow && makeShadowMaterial(description.shadow, own);
  // Its bounds at rest say little about a pose.
  mesh.frustumCulled &&= !mesh.isSkinnedMesh;
  const passes = further.map(([passMaterial, renderOrder]) => {
    const pass = Object.assign(mesh.clone(false), { material: passMaterial, renderOrder, castShadow: false, name: '' });
    Object.assign(pass, { morphTargetInfluences: mesh.morphTargetInfluences, receiveShadow: description.takesShadows });
    new THREE.Matrix4().decompose(pass.position, pass.quaternion, pass.scale);
    return pass;
  });
  const settings = { material: surface, renderOrder: order, receiveShadow: description.takesShadows, castShadow: description.castsShadow };
  return { passes, settings: { ...settings, customDepthMaterial: shadow, customDistanceMaterial: shadow } };
}

/** Gives a function that puts on a mesh what it wears in a variant. Each outfit is made when it is first worn. */
function wardrobeOf(mesh, draw, uniforms) {
  const outfits = new Map();
  let worn;
  return (variant) => {
    const key = JSON.stringify(draw.variants[variant]);
    outfits.set(key, outfits.get(key) ?? dress(mesh, draw.variants[variant], draw.scale, uniforms));
    if (worn !== outfits.get(key)) {
      worn?.passes.forEach((pass) => pass.removeFromParent());
      worn = outfits.get(key);
      Object.assign(mesh, worn.settings);
      worn.passes.forEach((pass) => mesh.add(pass));
    }
  };
}

/**
 * Replaces the model's materials, by name. The model may be model.glb, or your own file with the same material names.
 *
 * Gives:
 * - `rig`: the look's lights, to add to your scene or to leave out. The materials respond to any light.
 * - `uniforms`: for each material, its values by name.
 * - `screen`: its `values` are those of the screen chain.
 * - `variants`, `showVariant(name)` and `blendVariants(from, to, amount)`.
 * - `render(renderer, scene, camera)`: call it in place of `renderer.render`.
 */
export async function applyLook(model) {
  const textures = new Map();
  const shared = {
    shown_buffer: { value: 0 },
    light_styles: { value: null },
    picture_size: { value: new THREE.Vector2() },
  };
  const heads = look.heads.map((head) => makeHead(model, head));
  const uniforms = {};
  for (const [name, description] of Object.entries(look.materials)) {
    uniforms[name] = { ...(await makeUniforms(description, textures)), ...shared, ...heads[description.head].uniforms };
  }
  const meshes = [];
  model.traverse((object) => meshes.push(...(object.isMesh ? [object] : [])));
  const wardrobes = meshes.flatMap((mesh) => {
    const draw = look.draws.find(({ name }) => name === mesh.material.name);
    return draw ? [wardrobeOf(mesh, draw, uniforms)] : [];
  });

  const rig = new THREE.Group();
  const onCamera = new THREE.Group();
  onCamera.matrixAutoUpdate = false;
  rig.add(onCamera);
  const lights = look.lights.map(({ state }) => makeLight(state, look.bounds));
  lights.forEach((light, index) => (look.lights[index].state.followsCamera ? onCamera : rig).add(light));
  const pivot = new THREE.Vector3(...look.bounds.pivot);
  const firstTurn = makeCamera(1).quaternion.invert();
  const screens = [];
  for (const description of look.screens) {
    const background = await makeUniforms(description.background, textures);
    screens.push({ description, background, screen: new Screen(description, background, shared) });
  }
  let screen;

  function follow(blend) {
    wardrobes.forEach((wear) => wear(blend.nearer));
    Object.entries(look.materials).forEach(([name, { states }]) => blend.setUniforms(uniforms[name], states));
    look.lights.forEach(({ state, states }, index) => {
      const { color, ...rest } = { ...state, ...blend.values(states) };
      setLight(lights[index], { ...rest, color: new THREE.Color(...toValue(color)) }, look.bounds);
    });
    const { description, background } = ({ screen } = screens[look.variants[blend.nearer].screen]);
    blend.setUniforms(background, description.background.states);
    for (const [name, value] of Object.entries(blend.values(description.states))) {
      if (name in screen.values) {
        screen.values[name] = toValue(value);
      }
    }
  }

  function blendVariants(from, to, amount) {
    const indexOf = (wanted) => {
      const index = look.variants.findIndex(({ name }) => name === wanted);
      if (index < 0) {
        throw new Error(`The look has no variant called "${wanted}". It has: ${look.variants.map(({ name }) => name).join(', ')}`);
      }
      return index;
    };
    follow(new Blend(indexOf(from), indexOf(to), amount));
  }
  follow(new Blend(look.shownVariant));

  function render(renderer, scene, camera) {
    const turn = camera.getWorldQuaternion(new THREE.Quaternion()).multiply(firstTurn);
    onCamera.matrix.compose(pivot.clone().sub(pivot.clone().applyQuaternion(turn)), turn, onCamera.scale);
    scene.updateMatrixWorld(true);
    heads.forEach((head) => head.follow());
    const seen = lightsIn(scene, camera);
    shared.light_styles.value = stylesOf(seen);
    screen.render(renderer, scene, camera, model, toKeyLight(seen, lights[0]));
  }
  return {
    rig,
    uniforms,
    render,
    get screen() {
      return screen;
    },
    variants: look.variants.map(({ name }) => name),
    showVariant: (name) => blendVariants(name, name, 0),
    blendVariants,
  };
}
