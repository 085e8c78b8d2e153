/** What the file choosers offer. The server judges what a file really is. */

export const WITH_IMAGES = [".md", ".markdown", ".mdown", ".mkd", ".html", ".htm", ".xhtml"];
export const IMAGES = ".png .jpg .jpeg .gif .webp .svg .bmp .tif .tiff .avif .heic".split(" ");
export const READABLE = [".docx", ".odt", ".pdf", ".txt", ".text", ...WITH_IMAGES].join();
export const IMPORTABLE = [READABLE, ".zip", ...IMAGES].join();
