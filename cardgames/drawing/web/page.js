// Starts the stepper of an exported page.

const main = document.querySelector("main");
const packed = Uint8Array.from(atob(main.dataset.game), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const { kit, story, frames } = await new Response(unpacked).json();

const stepper = new Stepper(kit, { frameAt: (step) => frames[step] });
main.append(stepper.node);
stepper.tools.append("Step with the buttons or the arrow keys.");
// The page holds nothing else, so the keys work wherever the focus is.
document.addEventListener("keydown", (event) => stepper.onKey(event));
stepper.load(story, 0);
stepper.node.focus({ preventScroll: true });
