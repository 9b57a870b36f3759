// The depth of a scene's opaque surfaces, for blended materials that read what lies behind them.
import * as THREE from 'three';
import { isTransparent, renderChosen } from './frame_parts.js';

const target = new THREE.WebGLRenderTarget(1, 1, { depthTexture: new THREE.DepthTexture(1, 1) });
export const opaqueDepth = { value: target.depthTexture };
let drawnInFrame;
let isDrawing = false;

/** Draws it, once for each view. Call it while that view is being drawn. */
export function drawOpaqueDepth(renderer, scene, camera) {
  if (isDrawing || drawnInFrame === renderer.info.render.frame) {
    return;
  }
  const before = { target: renderer.getRenderTarget(), autoClear: renderer.autoClear, autoUpdate: renderer.shadowMap.autoUpdate };
  const view = renderer.getCurrentViewport(new THREE.Vector4());
  target.setSize(view.width, view.height);
  renderer.autoClear = true;
  renderer.shadowMap.autoUpdate = false;
  isDrawing = true;
  renderChosen(renderer, scene, camera, target, (material) => !isTransparent(material) && material);
  isDrawing = false;
  renderer.autoClear = before.autoClear;
  renderer.shadowMap.autoUpdate = before.autoUpdate;
  renderer.setRenderTarget(before.target);
  drawnInFrame = renderer.info.render.frame;
}
