/** A chosen picture, made fit for a projector before it is sent. */

/** Pixels, on the longer side. */
const LONGEST = { background: 2560, other: 1600 } as const;
const JPEG_QUALITY = 0.88;

/** Drawing it turns it upright, and leaves behind its metadata, such as where it was taken. */
export async function shrunk(file: File, isBackground: boolean): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const longest = LONGEST[isBackground ? "background" : "other"];
  const toLongest = longest / Math.max(image.naturalWidth, image.naturalHeight);
  const scale = file.type === "image/svg+xml" ? toLongest : Math.min(1, toLongest);
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(scale * image.naturalWidth));
  canvas.height = Math.max(1, Math.round(scale * image.naturalHeight));
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  let isOpaque = true;
  for (let at = 3; isOpaque && at < data.length; at += 4) isOpaque = data[at] === 255;
  return new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error("no picture"))),
      isOpaque ? "image/jpeg" : "image/png",
      JPEG_QUALITY,
    ),
  );
}
