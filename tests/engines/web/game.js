// An app round an exported look: its own sun and an object of its own, with a clip playing.
import * as THREE from 'three';

export default async function render(job) {
  const { show } = await import(`${job.folder}/page.js`);
  const { gltf, look, scene, renderer, draw } = await show(job.width, job.height);
  look.rig.removeFromParent();
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(1, 0, 0);
  const card = new THREE.Mesh(new THREE.PlaneGeometry(0.6, 0.6), new THREE.MeshBasicMaterial({ color: 0xff0000 }));
  card.position.set(0.5, 0.5, 2);
  scene.add(sun, card);
  const mixer = new THREE.AnimationMixer(gltf.scene);
  mixer.clipAction(gltf.animations[0]).play();
  mixer.update(0.5);
  draw();
  return [renderer.domElement.toDataURL()];
}
