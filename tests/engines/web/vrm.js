// Renders a model with three-vrm under one sun. `job` comes from tests/support/browser.cpp.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MToonMaterialLoaderPlugin, VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';

export default async function render(job) {
  const loader = new GLTFLoader();
  loader.register((parser) => {
    const isVrm = parser.json.extensionsUsed?.some((name) => name === 'VRM' || name === 'VRMC_vrm');
    return isVrm ? new VRMLoaderPlugin(parser) : new MToonMaterialLoaderPlugin(parser);
  });
  const gltf = await loader.loadAsync(job.model);
  if (gltf.userData.vrm) {
    VRMUtils.rotateVRM0(gltf.userData.vrm);
  }
  gltf.scene.traverse((object) => {
    object.frustumCulled = false;
    for (const material of [object.material ?? []].flat()) {
      material.visible = !material.isOutline;
      material.update?.(0);
    }
  });

  // three.js divides light by pi.
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.fromArray(job.toSun);
  const scene = new THREE.Scene().add(gltf.scene, sun);
  scene.background = new THREE.Color(0x00ff00);
  const camera = new THREE.PerspectiveCamera(job.fov, job.width / job.height, ...job.clip);
  camera.position.fromArray(job.eye);
  camera.lookAt(...job.target);

  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(job.width, job.height);
  renderer.render(scene, camera);
  return [renderer.domElement.toDataURL()];
}
