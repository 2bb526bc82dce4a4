/** A chart as a file that looks the same without the page's styles. */

const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "image-rendering",
];
const MARGIN = 16;
const PNG_SCALE = 2;

export function svgFile(chart: SVGSVGElement): Blob {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  chart.querySelectorAll("*").forEach((element, at) => {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[at]?.style.setProperty(name, style.getPropertyValue(name));
  });
  // A map may fill only a part of the width that it was given.
  const drawn = chart.getBBox();
  const [x, y] = [drawn.x - MARGIN, drawn.y - MARGIN].map(Math.floor);
  const [width, height] = [drawn.width, drawn.height].map((side) => Math.ceil(side) + 2 * MARGIN);
  copy.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  copy.setAttribute("width", `${width}`);
  copy.setAttribute("height", `${height}`);
  const ground = document.createElementNS(copy.namespaceURI, "rect");
  const fill = getComputedStyle(chart).backgroundColor;
  for (const [name, value] of Object.entries({ x, y, width, height, fill }))
    ground.setAttribute(name, `${value}`);
  copy.prepend(ground);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

export async function pngFile(chart: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgFile(chart));
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = PNG_SCALE * image.width;
  canvas.height = PNG_SCALE * image.height;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve, reject) =>
    canvas.toBlob((file) => (file ? resolve(file) : reject(new Error("the chart is too large")))),
  );
}
