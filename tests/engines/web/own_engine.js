// A studio's own engine: it draws an export of `--to custom` as that folder's README says, with no code of Celsmith's.
import { Gpu } from './own_engine_gpu.js';
import { column, Model, times } from './own_engine_model.js';

const minus = (a, b) => a.map((it, i) => it - b[i]);
const dot = (a, b) => a.reduce((sum, it, i) => sum + it * b[i], 0);
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((it) => it / Math.hypot(...a));
const formatOf = ({ isExact }) => (isExact ? 'RGBA32F' : 'RGBA16F');

/** With Y negated, so that the top of the picture is the first row. */
function cameraUniforms({ eye, target, fov, ortho, clip: [near, far] }, width, height) {
  const back = unit(minus(eye, target));
  const right = unit(cross([0, 1, 0], back));
  const tall = ortho > 0 ? ortho : 2 * Math.tan((fov * Math.PI) / 360);
  const depth = ortho > 0
    ? [0, 0, 2 / (near - far), 0, 0, 0, (near + far) / (near - far), 1]
    : [0, 0, (near + far) / (near - far), -1, 0, 0, (2 * near * far) / (near - far), 0];
  return {
    eye_position: eye,
    camera_right: right,
    camera_up: cross(back, right),
    view_to_clip: [(2 * height) / (tall * width), 0, 0, 0, 0, -2 / tall, 0, 0, ...depth],
    lens: [tall, Number(ortho > 0), width, height],
  };
}

// This engine has a shadow map for the first light alone, if that is a sun.
const shadowSize = 2048;
const shadowCode = `
uniform sampler2D sun_map;
uniform vec3 sun_eye, sun_right, sun_up;
uniform float sun_reach;
float engineShadow(int light, vec3 position, vec3 normal) {
    vec3 from = (position - sun_eye) / sun_reach + normal * (3.0 / ${shadowSize}.0);
    float nearest = textureLod(sun_map, vec2(0.5 + dot(from, sun_right), 0.5 - dot(from, sun_up)), 0.0).r;
    return light > 0 ? 1.0 : step(dot(from, cross(sun_up, sun_right)), nearest + 1.0 / ${shadowSize}.0);
}`;

class Engine {
  #sources = {};
  #images = {};

  constructor(folder, width, height) {
    Object.assign(this, { width, height, gpu: new Gpu(width, height), read: (file) => fetch(`${folder}/${file}`) });
  }

  async load() {
    this.look = await (await this.read('look.json')).json();
    this.contract = await (await this.read('contract.json')).json();
    this.model = new Model(await (await this.read('model.glb')).arrayBuffer());
    this.variant = this.look.variants[this.look.shownVariant];
    const { draws, materials, screen, background } = this.variant;
    const passes = Object.values(materials).flatMap((it) => [...it.passes, { shaders: it.shadowCaster ?? {} }]);
    for (const name of [...passes, ...screen.passes, background].flatMap((it) => Object.values(it.shaders))) {
      this.#sources[name] ??= await (await this.read(`glsl/${name}.glsl`)).text();
    }
    for (const owner of [...Object.values(materials), background]) {
      owner.uniforms = { ...owner.values };
      for (const [name, texture] of Object.entries(owner.textures)) {
        owner.uniforms[name] = await (this.#images[JSON.stringify(texture)] ??= this.#loadImage(texture));
      }
    }
    this.draws = this.look.draws.flatMap((draw, i) => (draws[i] ? [this.#makeDraw(draw, draws[i])] : []));
  }

  async #loadImage(texture) {
    const asStored = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
    return this.gpu.image(await window.createImageBitmap(await (await this.read(texture.file)).blob(), asStored), texture);
  }

  #makeDraw({ node, mesh, primitive: index, head, scale, isMirrored }, { material: name, id }) {
    const { gpu, model } = this;
    const primitive = model.json.meshes[mesh].primitives[index];
    const attributes = Object.values(this.contract.attributes).map(({ type, location, gltf, gltfTargets }) => ({
      location,
      size: Number(type.at(-1)) || 1,
      isWhole: type.startsWith('u'),
      numbers: gltf in primitive.attributes ? model.numbers(primitive.attributes[gltf]) : gltfTargets && model.morph(mesh, primitive, gltfTargets),
    }));
    const { node: bone, offset, fringe } = this.look.heads[head];
    const headToWorld = times(model.worldOf(bone), offset);
    const material = this.variant.materials[name];
    const uniforms = {
      ...material.uniforms,
      object_to_world: model.worldOf(node),
      joint_matrices: gpu.table(model.jointMatrices(node), 4),
      object_scale: scale,
      id_of_draw: id,
      head_bone_right: column(headToWorld, 0),
      head_bone_up: column(headToWorld, 1),
      head_bone_centre: column(headToWorld, 3),
      fringe_depth: fringe,
    };
    return { material, uniforms, isMirrored, centre: model.centreOf(node, primitive), submit: gpu.mesh(attributes, model.numbers(primitive.indices)) };
  }

  #depthOf(point) {
    const { eye, target } = this.look.camera;
    return dot(minus(point, eye), unit(minus(target, eye)));
  }

  #frameUniforms() {
    const { lights, screen } = this.variant;
    const members = Object.keys(this.contract.light);
    return {
      ...cameraUniforms(this.look.camera, this.width, this.height),
      ...Object.fromEntries(lights.flatMap((light, i) => members.map((member) => [`lights[${i}].${member}`, light[member]]))),
      light_count: lights.length,
      to_key_light: lights[0]?.toLight ?? [0, 0, 0],
      focus_depth: this.#depthOf(screen.focus),
      model_depth: this.#depthOf(screen.centre),
      far_depth: this.look.camera.clip[1],
      model_radius: screen.radius,
      smooth_lines: false,
      sample_phase: 0,
      game_time: 0,
    };
  }

  #use({ vertex, pixel }, uniforms) {
    const source = this.#sources[pixel];
    const shadowed = uniforms.sun_map && source.replace('\n', '\n#define ENGINE_SHADOWS\n') + shadowCode;
    this.gpu.use(this.#sources[vertex], shadowed ?? source, uniforms);
  }

  /** Gives the uniforms of `shadowCode`, or none. */
  #drawShadowMap() {
    const [sun] = this.variant.lights;
    if (sun?.kind !== 0 || !sun.castsShadow) {
      return {};
    }
    const { centre, radius } = this.look.bounds;
    const eye = centre.map((it, i) => it + radius * sun.toLight[i]);
    const view = cameraUniforms({ eye, target: centre, ortho: 2 * radius, clip: [0, 2 * radius] }, shadowSize, shadowSize);
    const [map] = this.gpu.beginTarget(shadowSize, shadowSize, ['DEPTH32F_STENCIL8']);
    for (const { material, uniforms, submit } of this.draws.filter((it) => it.material.shadowCaster)) {
      this.#use(material.shadowCaster, { ...view, ...uniforms });
      submit();
    }
    return { sun_map: map, sun_eye: eye, sun_right: view.camera_right, sun_up: view.camera_up, sun_reach: 2 * radius };
  }

  #callsInOrder() {
    const calls = this.draws.flatMap((draw) => draw.material.passes.map((pass) => {
      const turn = pass.isBackdrop ? [0]
        : pass.stencil === 'whereMarked' ? [3, pass.order]
          : pass.blends ? [2, pass.order, -this.#depthOf(draw.centre)] : [1, Number(pass.kind === 'hull')];
      return { draw, pass, turn };
    }));
    return calls.sort((a, b) => minus(a.turn, b.turn).find((difference) => difference) ?? 0);
  }

  drawFrame() {
    const { gpu, width, height } = this;
    const { screen, background } = this.variant;
    const frame = this.#frameUniforms();
    const shadows = this.#drawShadowMap();

    const targets = gpu.beginTarget(width, height, [...screen.buffers.map(formatOf), 'DEPTH32F_STENCIL8']);
    for (const { draw, pass } of this.#callsInOrder()) {
      gpu.setState(pass, !draw.isMirrored);
      this.#use(pass.shaders, { ...frame, ...shadows, ...draw.uniforms });
      draw.submit();
    }

    const buffers = Object.fromEntries([
      ...screen.buffers.map(({ name }, slot) => [`${name}_buffer`, targets[slot]]),
      ...Object.entries(screen.tables).map(([name, numbers]) => [name, gpu.table(numbers, 1024)]),
    ]);
    const drawOverTarget = ({ shaders, reads }, uniforms) => {
      this.#use(shaders, { ...frame, ...uniforms, ...Object.fromEntries(reads.map((name) => [name, buffers[name]])) });
      gpu.drawOverTarget();
    };
    for (const pass of screen.passes) {
      [buffers[pass.name]] = gpu.beginTarget(Math.ceil(width / pass.shrink), Math.ceil(height / pass.shrink), [formatOf(pass)]);
      drawOverTarget(pass, screen.values);
    }
    gpu.beginCanvas();
    drawOverTarget(background, background.uniforms);
    return gpu.picture();
  }
}

/** The test finds the lines by comparing a picture with one that has none. */
function removeLines({ materials, screen: { values } }) {
  Object.values(materials).forEach((material) => (material.passes = material.passes.filter(({ kind }) => kind !== 'hull')));
  for (const name of Object.keys(values)) {
    values[name] = /^(ink|texture_lines).*_width$/.test(name) ? 0 : /^laplacian.*_(low|high)$/.test(name) ? 1e20 : values[name];
  }
}

export default async function render({ folders, width, height }) {
  const pictures = [];
  for (const folder of folders) {
    const engine = new Engine(folder, width, height);
    await engine.load();
    pictures.push(engine.drawFrame());
    removeLines(engine.variant);
    pictures.push(engine.drawFrame());
    engine.gpu.close();
  }
  return pictures;
}
