import { isSigned } from "../protocol/signature";
import { verify } from "../protocol/verify";

self.onmessage = ({ data }: MessageEvent<string>): void => self.postMessage(verify(data, isSigned));
