// A look's lights as three.js objects, and what the materials must know of any light beyond what three.js tells them.
import * as THREE from 'three';

const allGroups = 7;

/** Gives a light the state that look.js describes. */
export function setLight(light, state, { centre, radius }) {
  const toLight = new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - state.elevation, state.azimuth);
  const shadow = light.shadow;
  light.color.set(state.color);
  Object.assign(light, { intensity: state.intensity * Math.PI, visible: state.intensity > 0, castShadow: state.castsShadow });
  light.userData.toLight = toLight.toArray();
  light.userData.celsmith = [allGroups & ~state.groups, Number(state.onlyTints), state.bands, Number(state.shadowSoftness > 0)];
  light.position.fromArray(state.position);
  shadow.mapSize.setScalar(light.isDirectionalLight ? 4096 : 1024);
  let mapWidth = 2 * radius;
  if (light.isDirectionalLight) {
    light.position.fromArray(centre).addScaledVector(toLight, 2 * radius);
    Object.assign(shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: radius, far: 3 * radius });
    shadow.bias = -0.0003;
  } else {
    Object.assign(light, { distance: state.range, decay: 0 }, light.isSpotLight && { angle: state.halfAngle, penumbra: state.softness });
    mapWidth = Math.min(mapWidth, state.range);
    shadow.camera.near = mapWidth / 100;
  }
  const texel = mapWidth / shadow.mapSize.x;
  shadow.radius = Math.max(state.shadowSoftness / 2 / texel, 0.5);
  shadow.normalBias = 4 * texel + state.shadowSoftness / 2;
  light.target?.position.copy(toLight).negate();
}

export function makeLight(state, bounds) {
  const light = new [THREE.DirectionalLight, THREE.PointLight, THREE.SpotLight][state.kind]();
  light.name = state.name;
  if (light.target) {
    light.add(light.target);
  }
  setLight(light, state, bounds);
  return light;
}

const directKinds = ['isSunLight', 'isDirectionalLight', 'isPointLight', 'isSpotLight'];

function surveyLights(scene, camera) {
  const all = [];
  let hasRig = false;
  scene.traverseVisible((it) => {
    hasRig ||= it.userData.isCelsmithRig === true;
    if (it.isLight && it.layers.test(camera.layers)) {
      all.push(it);
    }
  });
  // The order in which three.js hands them to a shader.
  const lead = (light) => (light.castShadow ? 2 : 0) + (light.map ? 1 : 0);
  all.sort((a, b) => lead(b) - lead(a));
  const direct = directKinds.flatMap((kind) => all.filter((light) => light[kind]));
  const [sky, ground] = [new THREE.Color(0), new THREE.Color(0)];
  for (const light of all.filter((it) => it.isAmbientLight || (it.isHemisphereLight && !it.userData.isOfLook))) {
    sky.add(light.color.clone().multiplyScalar(light.intensity / Math.PI));
    ground.add((light.groundColor ?? light.color).clone().multiplyScalar(light.intensity / Math.PI));
  }
  const styles = new Float32Array([...direct, {}].flatMap((light) => light.userData?.celsmith ?? [0, 0, 0, 0]));
  return { direct, styles, sky, ground, hasRig };
}

const surveys = new WeakMap();

/**
 * Gives the `direct` lights that the camera sees and their `styles`; the app's ambient `sky` and `ground`; and `hasRig`,
 * which is whether a look's rig is in the scene. It is worked out once for each call of `renderer.render`.
 */
export function lightingOf(renderer, scene, camera) {
  const last = surveys.get(renderer);
  if (last?.frame !== renderer.info.render.frame || last.scene !== scene || last.camera !== camera) {
    surveys.set(renderer, { frame: renderer.info.render.frame, scene, camera, ...surveyLights(scene, camera) });
  }
  return surveys.get(renderer);
}

/** Toward the rig's first light; or if that is not among them, toward the brightest sun that is. */
export function toKeyLight(lights, first) {
  const suns = lights.filter((it) => it.isDirectionalLight || it.isSunLight).sort((a, b) => b.intensity - a.intensity);
  const key = lights.includes(first) ? first : suns[0];
  if (key?.target) {
    return key.getWorldPosition(new THREE.Vector3()).sub(key.target.getWorldPosition(new THREE.Vector3())).normalize();
  }
  if (key?.isSunLight) {
    return key.getWorldPosition(new THREE.Vector3()).normalize();
  }
  return key ? new THREE.Vector3(...key.userData.toLight).transformDirection(key.matrixWorld) : new THREE.Vector3();
}
