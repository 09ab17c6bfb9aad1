declare module "@openpgp/unbzip2-stream" {
  export default function unbzip2(input: {
    getReader(): { read(): Promise<IteratorResult<Uint8Array>> };
  }): ReadableStream<Uint8Array<ArrayBuffer>>;
}
