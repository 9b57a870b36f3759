// WebGL2, as own_engine.js uses it. It knows nothing of looks.

export class Gpu {
  #programs = new Map();

  constructor(width, height) {
    this.canvas = Object.assign(document.createElement('canvas'), { width, height });
    this.gl = this.canvas.getContext('webgl2', { antialias: false, depth: false, preserveDrawingBuffer: true });
    for (const name of ['EXT_color_buffer_float', 'EXT_float_blend']) {
      if (!this.gl.getExtension(name)) {
        throw new Error(`${name} is missing`);
      }
    }
  }

  #texture(min, mag, wrap) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const [name, value] of Object.entries({ MIN_FILTER: min, MAG_FILTER: mag, WRAP_S: wrap, WRAP_T: wrap })) {
      gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], gl[value]);
    }
    return texture;
  }

  image(bitmap, { isColor, repeats, nearest }) {
    const { gl } = this;
    const filter = nearest ? 'NEAREST' : 'LINEAR';
    const texture = this.#texture(`${filter}_MIPMAP_LINEAR`, filter, repeats ? 'REPEAT' : 'CLAMP_TO_EDGE');
    gl.texImage2D(gl.TEXTURE_2D, 0, isColor ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }

  table(numbers, width) {
    const { gl } = this;
    const rows = Math.ceil(numbers.length / (4 * width));
    const texels = new Float32Array(4 * width * rows);
    texels.set(numbers);
    const texture = this.#texture('NEAREST', 'NEAREST', 'CLAMP_TO_EDGE');
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, rows, 0, gl.RGBA, gl.FLOAT, texels);
    return texture;
  }

  /** Draws from now on into new, cleared textures of those formats, and gives them. */
  beginTarget(width, height, formats) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const textures = formats.map((format, slot) => {
      const filter = format === 'RGBA16F' ? 'LINEAR' : 'NEAREST';
      const texture = this.#texture(filter, filter, 'CLAMP_TO_EDGE');
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl[format], width, height);
      const attachment = format.startsWith('DEPTH') ? gl.DEPTH_STENCIL_ATTACHMENT : gl.COLOR_ATTACHMENT0 + slot;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
      return texture;
    });
    gl.drawBuffers(formats.filter((format) => !format.startsWith('DEPTH')).map((_, slot) => gl.COLOR_ATTACHMENT0 + slot));
    gl.viewport(0, 0, width, height);
    this.setState({ writesDepth: true });
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    return textures;
  }

  beginCanvas() {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, null);
    this.gl.viewport(0, 0, this.canvas.width, this.canvas.height);
  }

  setState({ cull = 'none', blends = false, writesDepth = false, writesColor = true, stencil = 'ignore' }, isClockwise) {
    const { gl } = this;
    const turn = (feature, isOn) => (isOn ? gl.enable(feature) : gl.disable(feature));
    turn(gl.CULL_FACE, cull !== 'none');
    gl.cullFace(cull === 'front' ? gl.FRONT : gl.BACK);
    gl.frontFace(isClockwise ? gl.CW : gl.CCW);
    turn(gl.BLEND, blends);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(writesDepth);
    gl.colorMask(writesColor, writesColor, writesColor, writesColor);
    turn(gl.STENCIL_TEST, stencil !== 'ignore');
    gl.stencilFunc(stencil === 'whereMarked' ? gl.EQUAL : gl.ALWAYS, stencil === 'clear' ? 0 : 1, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
  }

  /** Gives a function that draws it. Each attribute has a `location`, a `size`, and `numbers` unless it is zero. */
  mesh(attributes, indices) {
    const { gl } = this;
    const vertices = gl.createVertexArray();
    gl.bindVertexArray(vertices);
    for (const { location, size, isWhole, numbers } of attributes) {
      gl[isWhole ? 'vertexAttribI4ui' : 'vertexAttrib4f'](location, 0, 0, 0, 0);
      if (numbers) {
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
        gl.enableVertexAttribArray(location);
        if (isWhole) {
          gl.vertexAttribIPointer(location, size, gl.UNSIGNED_SHORT, 0, 0);
        } else {
          gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
        }
      }
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return () => {
      gl.bindVertexArray(vertices);
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
    };
  }

  drawOverTarget() {
    this.setState({});
    this.gl.bindVertexArray(null);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  #link(vertex, pixel) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, pixel]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error(gl.getProgramInfoLog(program) + gl.getAttachedShaders(program).map((it) => gl.getShaderInfoLog(it)).join());
    }
    const uniforms = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) => {
      const { name, type } = gl.getActiveUniform(program, i);
      return { name: name.replace(/\[0\]$/, ''), type, location: gl.getUniformLocation(program, name) };
    });
    return { program, uniforms };
  }

  /** Throws if the shaders have a uniform that `values` lacks, unless it is a member of an array of structs. */
  use(vertex, pixel, values) {
    const { gl } = this;
    this.#programs.set(vertex + pixel, this.#programs.get(vertex + pixel) ?? this.#link(vertex, pixel));
    const { program, uniforms } = this.#programs.get(vertex + pixel);
    gl.useProgram(program);
    const setters = { [gl.FLOAT]: '1fv', [gl.FLOAT_VEC3]: '3fv', [gl.FLOAT_VEC4]: '4fv', [gl.INT]: '1iv', [gl.BOOL]: '1iv' };
    let unit = 0;
    for (const { name, type, location } of uniforms) {
      if (values[name] === undefined && !name.includes('].')) {
        throw new Error(`Nothing gives the uniform ${name}`);
      } else if (type === gl.SAMPLER_2D) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, values[name]);
        gl.uniform1i(location, unit++);
      } else if (values[name] !== undefined) {
        gl[`uniform${setters[type]}`](location, [values[name]].flat().map(Number));
      }
    }
  }

  picture() {
    const error = this.gl.getError();
    if (error) {
      throw new Error(`WebGL's error ${error}`);
    }
    return this.canvas.toDataURL();
  }

  /** A page may hold only a few contexts at once. */
  close() {
    this.gl.getExtension('WEBGL_lose_context').loseContext();
  }
}
