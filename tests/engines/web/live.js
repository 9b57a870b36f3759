// A page that follows the live link. It gives its picture after each change, and logs that it has.
export default async function render(job) {
  const { show } = await import(`${job.folder}/page.js`);
  const { followCelsmith } = await import(`${job.folder}/live.js`);
  const { look, renderer, draw } = await show(job.side, job.side);
  look.screen.smoothLines = false;
  const pictures = [];
  await new Promise((finish) => {
    const stop = followCelsmith([look], () => {
      draw();
      const picture = renderer.domElement.toDataURL();
      if (picture !== pictures.at(-1)) {
        console.log(`SHOWN ${pictures.push(picture)}`);
      }
      if (pictures.length === job.count) {
        stop();
        finish();
      }
    });
  });
  return pictures;
}
