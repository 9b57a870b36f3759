// Draws a scene through the look's screen chain and over its background.
import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { frameConstants } from './frame.js';
import { toValue } from './materials.js';
import shaders from './shaders.js';

function quadOf(fragmentShader, uniforms) {
  const vertexShader = 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }';
  return new FullScreenQuad(new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms, depthTest: false }));
}

function tableOf(numbers) {
  const rows = Math.ceil(numbers.length / 4096);
  const texels = new Float32Array(rows * 4096);
  texels.set(numbers);
  const texture = new THREE.DataTexture(texels, 1024, rows, THREE.RGBAFormat, THREE.FloatType);
  texture.needsUpdate = true;
  return texture;
}

function targetOf(isExact, options = {}) {
  const filter = isExact ? THREE.NearestFilter : THREE.LinearFilter;
  const type = isExact ? THREE.FloatType : THREE.HalfFloatType;
  return new THREE.WebGLRenderTarget(1, 1, { type, minFilter: filter, magFilter: filter, depthBuffer: false, ...options });
}

export class Screen {
  /** Lines smooth their own edges unless this is false. */
  smoothLines = true;

  #plan;
  #shared;
  #uniforms = {};
  #buffers;
  #passes;
  #flip;
  #display;

  constructor(plan, backgroundUniforms, shared) {
    this.#plan = plan;
    this.#shared = shared;
    /** The chain's values by name, which may be changed at any time. */
    this.values = Object.fromEntries(Object.entries(plan.values).map(([name, value]) => [name, toValue(value)]));

    const textures = Object.fromEntries(Object.entries(plan.tables).map(([name, numbers]) => [name, tableOf(numbers)]));
    this.#buffers = plan.buffers.map(({ name, isExact }) => {
      const kept = targetOf(isExact);
      textures[`${name}_buffer`] = kept.texture;
      return { kept, drawn: targetOf(isExact, { depthBuffer: true, stencilBuffer: true }) };
    });
    for (const name of [...plan.constants, ...Object.keys(plan.values)]) {
      this.#uniforms[name] = { value: null };
    }
    this.#passes = plan.passes.map(({ name, shader, shrink, isExact, reads }) => {
      const samplers = Object.fromEntries(reads.map((read) => [read, { value: textures[read] }]));
      const quad = quadOf(shaders[shader], { ...samplers, ...this.#uniforms });
      const target = targetOf(isExact);
      textures[name] = target.texture;
      return { quad, target, shrink };
    });
    // The passes keep the top of the picture in the first row.
    this.#flip = quadOf(
      `uniform sampler2D drawn;
      void main() {
        gl_FragColor = texelFetch(drawn, ivec2(gl_FragCoord.x, float(textureSize(drawn, 0).y) - gl_FragCoord.y), 0);
      }`,
      { drawn: { value: null } },
    );
    const picture = { value: textures.picture ?? textures.scene_buffer };
    this.#display = quadOf(shaders[plan.background.shader], { ...backgroundUniforms, picture });
  }

  render(renderer, scene, camera, model, toKeyLight) {
    const size = renderer.getDrawingBufferSize(this.#shared.picture_size.value);
    const before = [renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha()];
    renderer.setClearColor(0, 0);
    for (const [index, { drawn, kept }] of this.#buffers.entries()) {
      drawn.setSize(size.x, size.y);
      kept.setSize(size.x, size.y);
      renderer.setRenderTarget(drawn);
      this.#drawBuffer(index, renderer, scene, camera);
      this.#flip.material.uniforms.drawn.value = drawn.texture;
      renderer.setRenderTarget(kept);
      this.#flip.render(renderer);
    }
    const constants = frameConstants({ camera, size, model, plan: this.#plan, toKeyLight, smoothLines: this.smoothLines });
    for (const [name, value] of Object.entries({ ...this.values, ...constants })) {
      this.#uniforms[name].value = value;
    }
    for (const { quad, target, shrink } of this.#passes) {
      target.setSize(Math.ceil(size.x / shrink), Math.ceil(size.y / shrink));
      renderer.setRenderTarget(target);
      quad.render(renderer);
    }
    renderer.setRenderTarget(null);
    this.#display.render(renderer);
    renderer.setClearColor(...before);
  }

  // The app's own objects and background show in the scene. In the other buffers they only hide what is behind them.
  #drawBuffer(index, renderer, scene, camera) {
    const muted = new Set();
    const background = scene.background;
    if (index > 0) {
      scene.background = null;
      scene.traverse((object) => {
        [object.material ?? []].flat().filter((it) => it.colorWrite && !it.userData.celsmith).forEach((it) => muted.add(it));
      });
    }
    muted.forEach((material) => (material.colorWrite = false));
    this.#shared.shown_buffer.value = index;
    renderer.render(scene, camera);
    this.#shared.shown_buffer.value = 0;
    muted.forEach((material) => (material.colorWrite = true));
    scene.background = background;
  }
}
