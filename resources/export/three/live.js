// The live link: it watches this folder's files, and gives a running page each change. Leave it out of a release.
import look from './look.js';
import shaders from './shaders.js';

const millisecondsBetweenLooks = 30;
const modules = new Map([['look.js', look], ['shaders.js', shaders]]);

async function textOf(file) {
  return (await fetch(new URL(file, import.meta.url), { cache: 'no-cache' })).text();
}

async function replace(file, version) {
  const { default: fresh } = await import(/* @vite-ignore */ new URL(`${file}?version=${version}`, import.meta.url).href);
  const known = modules.get(file);
  Object.keys(known).forEach((key) => delete known[key]);
  Object.assign(known, fresh);
}

/** `looks` are what applyLook gave. `onChange` is called after each change. Gives a function that ends the link. */
export function followCelsmith(looks, onChange = () => {}) {
  const texts = new Map();
  let takenOff = [];
  let isOn = true;
  let manifest;

  async function takeChanges() {
    // It is written last, so the files that it lists are all in place.
    const before = manifest;
    manifest = await textOf('.celsmith-export');
    if (manifest === before) {
      return;
    }
    const now = new Map(await Promise.all([...modules.keys()].map(async (file) => [file, await textOf(file)])));
    const changed = [...now.keys()].filter((file) => now.get(file) !== texts.get(file));
    now.forEach((text, file) => texts.set(file, text));
    if (changed.length > 0) {
      await Promise.all(changed.map((file) => replace(file, Date.now())));
      // Kept for one more change, so that a shader whose text is the same is not compiled again.
      takenOff.forEach((material) => material.dispose());
      takenOff = (await Promise.all(looks.map((it) => it.refit()))).flat();
      onChange();
    }
  }

  (async () => {
    while (isOn) {
      await takeChanges().catch((error) => console.warn('Celsmith:', error));
      await new Promise((resume) => window.setTimeout(resume, millisecondsBetweenLooks));
    }
  })();
  return () => (isOn = false);
}
