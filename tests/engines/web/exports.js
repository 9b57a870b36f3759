// Shows each exported folder by its own page, and gives two pictures of it: as it is, and with no lines.
export default async function render(job) {
  const pictures = [];
  for (const folder of job.folders) {
    const { show } = await import(`${folder}/page.js`);
    const { clock } = await import(`${folder}/celsmith.js`);
    clock.now = () => 0;
    const { look, scene, renderer, draw } = await show(job.width, job.height);
    look.screen.smoothLines = false;
    draw();
    pictures.push(renderer.domElement.toDataURL());

    scene.traverse((object) => (object.visible &&= [object.material].flat().every((it) => it?.defines?.HULL === undefined)));
    for (const name of Object.keys(look.screen.values)) {
      if (/^(ink|texture_lines).*_width$/.test(name)) {
        look.screen.values[name] = 0;
      } else if (/^laplacian.*_(low|high)$/.test(name)) {
        look.screen.values[name] = 1e20;
      }
    }
    draw();
    pictures.push(renderer.domElement.toDataURL());
    // A page may hold only a few contexts at once.
    renderer.dispose();
    renderer.forceContextLoss();
  }
  return pictures;
}
