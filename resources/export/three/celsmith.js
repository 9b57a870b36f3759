// Puts a Celsmith look on a three.js model. Its values are in look.js.
import * as THREE from 'three';
import look from './look.js';
import { makePass, makeShadowMaterial, makeUniforms } from './materials.js';
import { Screen } from './screen.js';

function makeLight({ name, kind, color, intensity, position, toLight, range, halfAngle, softness, castsShadow }) {
  const { centre, radius } = look.bounds;
  const light = new [THREE.DirectionalLight, THREE.PointLight, THREE.SpotLight][kind](color, intensity * Math.PI);
  const shadow = light.shadow;
  light.name = name;
  light.userData.toLight = toLight;
  light.castShadow = castsShadow;
  light.position.fromArray(position);
  shadow.mapSize.setScalar(light.isDirectionalLight ? 4096 : 1024);
  shadow.radius = 0.5;
  shadow.normalBias = (8 * radius) / shadow.mapSize.x;
  if (light.isDirectionalLight) {
    light.position.fromArray(centre).addScaledVector(new THREE.Vector3(...toLight), 2 * radius);
    Object.assign(shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: radius, far: 3 * radius });
    shadow.bias = -0.0003;
  } else {
    Object.assign(light, { distance: range, decay: 0 }, light.isSpotLight && { angle: halfAngle, penumbra: softness });
    shadow.camera.near = radius / 50;
  }
  if (light.target) {
    light.add(light.target);
    light.target.position.fromArray(toLight).negate();
  }
  return light;
}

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

/** Toward the rig's first light; or if that is not in the scene, toward the brightest sun that is. */
function toKeyLight(scene, first) {
  let key;
  scene.traverseVisible((it) => {
    const isBrighter = it.isDirectionalLight && (!key || (key !== first && it.intensity > key.intensity));
    key = it === first || isBrighter ? it : key;
  });
  if (key?.target) {
    return key.getWorldPosition(new THREE.Vector3()).sub(key.target.getWorldPosition(new THREE.Vector3())).normalize();
  }
  return key ? new THREE.Vector3(...key.userData.toLight).transformDirection(key.matrixWorld) : new THREE.Vector3();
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

function dress(mesh, draw, uniforms) {
  const description = look.materials[draw.material];
  const own = { ...uniforms, object_scale: { value: draw.scale } };
  const [[surface, order], ...further] = description.passes.map((pass) => makePass(pass, own, draw.id));
  Object.assign(mesh, { material: surface, renderOrder: order, receiveShadow: description.takesShadows });
  mesh.castShadow = description.castsShadow;
  if (description.shadow) {
    mesh.customDepthMaterial = mesh.customDistanceMaterial = makeShadowMaterial(description.shadow, own);
  }
  // Its bounds at rest say little about a pose.
  mesh.frustumCulled &&= !mesh.isSkinnedMesh;
  for (const [material, renderOrder] of further) {
    const pass = Object.assign(mesh.clone(false), { material, renderOrder, castShadow: false, name: '' });
    pass.morphTargetInfluences = mesh.morphTargetInfluences;
    new THREE.Matrix4().decompose(pass.position, pass.quaternion, pass.scale);
    mesh.add(pass);
  }
}

/**
 * Replaces the model's materials, by name. The model may be model.glb, or your own file with the same material names.
 *
 * Gives:
 * - `rig`: the look's lights, to add to your scene or to leave out. The materials respond to any light.
 * - `uniforms`: for each material, its values by name.
 * - `screen`: its `values` are those of the screen chain.
 * - `render(renderer, scene, camera)`: call it in place of `renderer.render`.
 */
export async function applyLook(model) {
  const textures = new Map();
  const shared = {
    shown_buffer: { value: 0 },
    picture_size: { value: new THREE.Vector2() },
  };
  const heads = look.heads.map((head) => makeHead(model, head));
  const uniforms = {};
  for (const [name, description] of Object.entries(look.materials)) {
    uniforms[name] = { ...(await makeUniforms(description, textures)), ...shared, ...heads[description.head].uniforms };
  }
  const meshes = [];
  model.traverse((object) => meshes.push(...(object.isMesh ? [object] : [])));
  for (const mesh of meshes) {
    const draw = look.draws.find(({ name }) => name === mesh.material.name);
    if (draw) {
      dress(mesh, draw, uniforms[draw.material]);
    }
  }

  const rig = new THREE.Group();
  const onCamera = new THREE.Group();
  onCamera.matrixAutoUpdate = false;
  rig.add(onCamera);
  const lights = look.lights.map(makeLight);
  lights.forEach((light, index) => (look.lights[index].followsCamera ? onCamera : rig).add(light));
  const pivot = new THREE.Vector3(...look.bounds.centre);
  const firstTurn = makeCamera(1).quaternion.invert();
  const screen = new Screen(look.screen, await makeUniforms(look.background, textures), shared);

  function render(renderer, scene, camera) {
    const turn = camera.getWorldQuaternion(new THREE.Quaternion()).multiply(firstTurn);
    onCamera.matrix.compose(pivot.clone().sub(pivot.clone().applyQuaternion(turn)), turn, onCamera.scale);
    scene.updateMatrixWorld(true);
    heads.forEach((head) => head.follow());
    screen.render(renderer, scene, camera, model, toKeyLight(scene, lights[0]));
  }
  return { rig, uniforms, screen, render };
}
