// A small game with its own camera, sun, lamp, props, roof, pane and particles. It uses exports as their README says.
// Gives a picture for each name in `job.pictures`.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';

export default async function render(job) {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true, stencil: true });
  renderer.shadowMap.enabled = true;
  renderer.setSize(480, 270);
  const pictures = {};
  let scene, camera, sun, ambient, composer;

  function begin() {
    camera = new THREE.PerspectiveCamera(30, 480 / 270, 0.1, 100).translateY(0.8).translateZ(5);
    camera.layers.enable(1);
    sun = new THREE.DirectionalLight(0xffffff, Math.PI);
    sun.position.set(4, 6.5, 6.5);
    sun.castShadow = true;
    Object.assign(sun.shadow, { normalBias: 0.03, bias: -0.0002 });
    ambient = new THREE.AmbientLight(0xffffff, 0.05 * Math.PI);
    scene = new THREE.Scene().add(sun, ambient);
    scene.background = new THREE.Color(0x00ff00);
    composer = null;
  }

  async function load(folder, x = 0, y = 0) {
    const { applyLook } = await import(`${job.root}/${folder}/celsmith.js`);
    const gltf = await new GLTFLoader().loadAsync(`${job.root}/${folder}/model.glb`);
    scene.add(gltf.scene.translateX(x).translateY(y));
    return { gltf, look: await applyLook(gltf.scene) };
  }

  function runChainOf(look, target) {
    composer = new EffectComposer(renderer, target);
    composer.addPass(look.makePass(scene, camera));
    composer.addPass(new OutputPass());
  }

  function prop(geometry, x, y, z, material = new THREE.MeshLambertMaterial()) {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(x, y, z);
    scene.add(mesh);
    return mesh;
  }

  function save(name) {
    composer ? composer.render() : renderer.render(scene, camera);
    pictures[name] = renderer.domElement.toDataURL();
  }

  begin();
  prop(new THREE.SphereGeometry(0.75, 64, 32), -1, 0.8, 0);
  prop(new THREE.SphereGeometry(0.75, 64, 32), 1, 0.8, 0).layers.set(1);
  save('props');
  for (const name of ['ink', 'bands']) {
    const look = await (await import(`${job.root}/${name}/celsmith.js`)).applyLook();
    runChainOf(look);
    save(`props ${name}`);
    look.screen.layers.set(1);
    save(`props ${name} masked`);
  }
  composer = null;
  save('props again');

  begin();
  runChainOf((await load('bands')).look);
  save('in the sun');
  const roof = Object.assign(prop(new THREE.BoxGeometry(8, 0.1, 8), 1, 3, 2), { castShadow: true });
  save('under a roof');
  roof.removeFromParent();
  const glass = new THREE.MeshBasicMaterial({ color: 0x0000ff, opacity: 0.5, transparent: true });
  const pane = prop(new THREE.PlaneGeometry(9, 9), 0, 0.8, 2, glass);
  save('behind a pane');
  pane.removeFromParent();
  const sparks = new THREE.Points(
    new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(0, 0.8, 2)]),
    new THREE.PointsMaterial({ color: 0xff0000, opacity: 0.99, transparent: true }),
  );
  scene.add(sparks);
  save('behind particles');
  sparks.removeFromParent();
  scene.fog = new THREE.FogExp2(0xff0000, Math.sqrt(Math.LN2) / 5);
  save('in fog');

  begin();
  const inked = await load('ink');
  runChainOf(inked.look);
  save('plain');
  composer.setPixelRatio(2);
  save('scaled');
  runChainOf(inked.look, new THREE.WebGLRenderTarget(480, 270, { samples: 4, type: THREE.HalfFloatType }));
  save('multisampled');
  runChainOf(inked.look);
  renderer.setSize(960, 540);
  composer.setSize(960, 540);
  save('resized');
  renderer.setViewport(480, 0, 480, 270);
  inked.look.render(renderer, scene, camera);
  const half = Object.assign(document.createElement('canvas'), { width: 480, height: 270 });
  half.getContext('2d').drawImage(renderer.domElement, -480, -270);
  pictures['in a split screen'] = half.toDataURL();
  renderer.setSize(480, 270);
  composer.setSize(480, 270);
  composer.passes[0].camera = camera.clone();
  camera.translateX(3);
  save('from another camera');
  inked.gltf.scene.removeFromParent();
  save('freed');

  begin();
  sun.castShadow = false;
  sun.position.set(9, 1.7, 3.4);
  const first = await load('anime', -1);
  save('first');
  const second = await load('other anime', 1);
  second.gltf.scene.rotation.y = -0.9;
  const mixer = new THREE.AnimationMixer(second.gltf.scene);
  mixer.clipAction(THREE.AnimationClip.findByName(second.gltf.animations, 'celsmith_wave')).play();
  mixer.update(0);
  save('both');
  first.gltf.scene.removeFromParent();
  save('second');

  begin();
  await load('cel', -1.1, 0.8);
  prop(new THREE.PlaneGeometry(2, 2), 1.1, 0.8, 0);
  save('sunlit');
  sun.visible = false;
  Object.assign(ambient, { color: new THREE.Color(0x336699), intensity: Math.PI });
  save('ambient');
  ambient.visible = false;
  save('dark');
  scene.add(new THREE.PointLight(0xff0000, Math.PI).translateX(-1.1).translateY(0.8).translateZ(1));
  save('by a lamp');
  return job.pictures.map((name) => pictures[name]);
}
