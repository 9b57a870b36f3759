// Draws a scene through the look's screen chain: first what is opaque, then the chain, then what is transparent.
import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { frameConstants } from './frame.js';
import { BufferMaterials, isTransparent, renderChosen } from './frame_parts.js';
import { lightingOf, toKeyLight } from './lights.js';
import { gameTime, owner, toValue } from './materials.js';
import shaders from './shaders.js';

const groundId = 0.5;

function quadOf(fragmentShader, uniforms, settings = {}) {
  const vertexShader = 'varying vec2 place; void main() { place = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }';
  return new FullScreenQuad(new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms, depthTest: false, ...settings }));
}

function copierOf(texture, { flips = false, rest = '', ...settings } = {}) {
  const source = `uniform sampler2D picture; varying vec2 place;
    void main() {
      ivec2 size = textureSize(picture, 0);
      ivec2 pixel = ivec2(place * vec2(size));
      gl_FragColor = texelFetch(picture, ivec2(pixel.x, ${flips ? 'size.y - 1 - ' : ''}pixel.y), 0);
      ${rest}
    }`;
  return quadOf(source, { picture: { value: texture } }, settings);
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
  /** Objects on none of these are left as they are. */
  layers = new THREE.Layers();

  #plan;
  #uniforms = { untouched_id: { value: 0 } };
  #main = targetOf(false, { depthBuffer: true, stencilBuffer: true });
  #sky = targetOf(false);
  #second;
  #bufferMaterials;
  #passes = [];
  #lookSky;
  #backdrop = new THREE.Scene();
  #intoMain;
  #display = copierOf(this.#main.texture, { rest: '#include <tonemapping_fragment>\n#include <colorspace_fragment>' });

  constructor(plan, backgroundUniforms) {
    this.#plan = plan;
    this.layers.enableAll();
    /** The chain's values by name, which may be changed at any time. */
    this.values = Object.fromEntries(Object.entries(plan.values).map(([name, value]) => [name, toValue(value)]));
    const view = { size: { value: new THREE.Vector2() }, eye: { value: null }, sight_height: { value: 1 }, game_time: gameTime };
    this.#lookSky = quadOf(shaders[plan.background.shader], { ...backgroundUniforms, ...view });
    if (plan.passes.length > 0) {
      this.#makePasses();
    } else {
      this.#intoMain = copierOf(this.#sky.texture);
    }
  }

  /**
   * `output` is a render target, or null for the canvas. Of the options, `subject` is the model that fog is measured
   * from; `keyLight` the light that lines thin toward; and `showsLookSky` fills a scene that has no background.
   */
  render(renderer, scene, camera, output, options) {
    const before = { color: renderer.getClearColor(new THREE.Color()), alpha: renderer.getClearAlpha(), autoClear: renderer.autoClear };
    const { background } = scene;
    const { autoUpdate } = renderer.shadowMap;
    const size = this.#fit(renderer, output);
    this.#drawSky(renderer, scene, camera, options.showsLookSky);
    try {
      scene.background = null;
      renderer.autoClear = false;
      renderer.setClearColor(0, 0);
      this.#clear(renderer, this.#main);
      if (this.#passes.length === 0) {
        this.#intoMain.render(renderer);
        renderer.render(scene, camera);
      } else {
        renderChosen(renderer, scene, camera, this.#main, (material) => !isTransparent(material) && material);
        renderer.shadowMap.autoUpdate = false;
        this.#drawSecond(renderer, scene, camera);
        this.#runChain(renderer, scene, camera, size, options);
        renderChosen(renderer, scene, camera, this.#main, (material) => isTransparent(material) && material);
      }
      renderer.setRenderTarget(output);
      this.#display.render(renderer);
    } finally {
      scene.background = background;
      renderer.shadowMap.autoUpdate = autoUpdate;
      renderer.autoClear = before.autoClear;
      renderer.setClearColor(before.color, before.alpha);
    }
  }

  dispose() {
    [this.#main, this.#sky, this.#second, ...this.#passes.map(({ target }) => target)].forEach((target) => target?.dispose());
  }

  #makePasses() {
    const plan = this.#plan;
    const tellsLight = plan.buffers.some(({ name }) => name === 'base' || name === 'light');
    this.#second = targetOf(true, { depthBuffer: true, stencilBuffer: true, count: tellsLight ? 3 : 1 });
    this.#second.textures.slice(1).forEach((texture) => (texture.type = THREE.HalfFloatType));
    this.#bufferMaterials = new BufferMaterials(shaders[plan.standIn], tellsLight);
    for (const name of [...plan.constants, ...Object.keys(plan.values)]) {
      this.#uniforms[name] = { value: null };
    }
    const textures = Object.fromEntries(Object.entries(plan.tables).map(([name, numbers]) => [name, tableOf(numbers)]));
    const [geometry, base, light] = this.#second.textures;
    Object.assign(textures, { drawn_scene: this.#main.texture, drawn_sky: this.#sky.texture });
    Object.assign(textures, { drawn_geometry: geometry, drawn_base: base, drawn_light: light });
    const gathered = [...plan.buffers, { name: 'behind' }].map(({ name, isExact }) => ({
      name: `${name}_buffer`,
      shader: plan.gather,
      shrink: 1,
      isExact,
      reads: Object.keys(textures).filter((read) => read.startsWith('drawn_')),
      defines: { [`MAKES_${name}`]: '', TELLS_LIGHT: tellsLight },
    }));
    this.#passes = [...gathered, ...plan.passes].map(({ name, shader, shrink, isExact, reads, defines = {} }) => {
      const samplers = Object.fromEntries(reads.map((read) => [read, { value: textures[read] ?? null }]));
      const target = targetOf(isExact);
      textures[name] = target.texture;
      return { quad: quadOf(shaders[shader], { ...samplers, ...this.#uniforms }, { defines }), target, shrink };
    });
    this.#intoMain = copierOf(textures.picture, { flips: true });
  }

  #fit(renderer, output) {
    const view = output?.viewport.clone() ?? renderer.getViewport(new THREE.Vector4()).multiplyScalar(renderer.getPixelRatio()).round();
    const samples = output?.samples ?? (renderer.getContextAttributes().antialias ? 4 : 0);
    if (this.#main.samples !== samples) {
      this.#main.samples = samples;
      this.#main.dispose();
    }
    [this.#main, this.#sky].forEach((target) => target.setSize(view.width, view.height));
    return new THREE.Vector2(view.width, view.height);
  }

  #clear(renderer, target) {
    renderer.setRenderTarget(target);
    renderer.clear();
  }

  #drawSky(renderer, scene, camera, showsLookSky) {
    this.#clear(renderer, this.#sky);
    if (scene.background) {
      for (const key of ['background', 'backgroundBlurriness', 'backgroundIntensity', 'backgroundRotation']) {
        this.#backdrop[key] = scene[key];
      }
      renderer.render(this.#backdrop, camera);
    } else if (showsLookSky) {
      const { uniforms } = this.#lookSky.material;
      camera.updateWorldMatrix(true, false);
      uniforms.size.value.set(this.#sky.width, this.#sky.height);
      uniforms.eye.value = camera.matrixWorld;
      uniforms.sight_height.value = camera.isPerspectiveCamera ? 2 / camera.projectionMatrix.elements[5] : 1;
      this.#lookSky.render(renderer);
    }
  }

  #drawSecond(renderer, scene, camera) {
    const isMasked = (camera.layers.mask & ~this.layers.mask) !== 0;
    const { appId, buffers } = this.#plan;
    this.#uniforms.untouched_id.value = isMasked || buffers.length > 1 ? appId + 1 : 0;
    if (this.#uniforms.untouched_id.value === 0) {
      return;
    }
    this.#second.setSize(this.#main.width, this.#main.height);
    this.#clear(renderer, this.#second);
    renderChosen(renderer, scene, camera, this.#second, (material, object) => {
      const own = material.userData.celsmith ? material.uniforms.draw_id.value : 1;
      const isTouched = object.layers.test(this.layers);
      // Another export's ids mean nothing in this one's tables.
      const isKnown = material.userData.celsmith === owner || own === groundId;
      const id = isTouched && isKnown ? own : Math.sign(own) * (appId + Number(!isTouched));
      const isSolid = object.isMesh && !isTransparent(material) && material.colorWrite && (material.depthWrite || own === groundId);
      return isSolid && this.#bufferMaterials.of(material, id);
    });
  }

  #runChain(renderer, scene, camera, size, { subject, keyLight }) {
    const toKey = toKeyLight(lightingOf(renderer, scene, camera).direct, keyLight);
    const frame = { camera, size, fog: scene.fog, subject, plan: this.#plan, toKeyLight: toKey, smoothLines: this.smoothLines };
    for (const [name, value] of Object.entries({ ...this.values, ...frameConstants(frame) })) {
      this.#uniforms[name].value = value;
    }
    for (const { quad, target, shrink } of this.#passes) {
      target.setSize(Math.ceil(size.x / shrink), Math.ceil(size.y / shrink));
      renderer.setRenderTarget(target);
      quad.render(renderer);
    }
    renderer.setRenderTarget(this.#main);
    this.#intoMain.render(renderer);
  }
}
