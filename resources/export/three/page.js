// Shows the model in its look. Drag to orbit.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { applyLook, makeCamera } from './celsmith.js';
import description from './look.js';

export async function show(width, height) {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);

  const gltf = await new GLTFLoader().loadAsync(new URL('model.glb', import.meta.url).href);
  const look = await applyLook(gltf.scene);
  const scene = new THREE.Scene().add(gltf.scene, look.rig);
  const camera = makeCamera(width / height);
  const draw = () => look.render(renderer, scene, camera);

  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.fromArray(description.camera.target);
  controls.update();
  controls.addEventListener('change', draw);
  return { gltf, look, scene, renderer, draw };
}
