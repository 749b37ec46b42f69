// As much as is used of what build/runtime.py puts in libraries.js and mqtt.js.

import type { Bytes } from "../types.js";

export interface Python {
  FS: { writeFile(path: string, content: Bytes): void };
  makeMemorySnapshot(options: { serializer(value: unknown): string }): Bytes;
  registerJsModule(name: string, module: object): void;
  runPython(code: string): unknown;
  pyimport(name: string): { answer(name: string, args: unknown[]): Promise<{ value: unknown; trouble?: string }> };
}

export interface MqttClient {
  on(event: "connect" | "close", listener: () => void): void;
  on(event: "error", listener: (error: Error) => void): void;
  on(event: "message", listener: (topic: string, payload: Bytes) => void): void;
  subscribe(topics: string[], done: (error: Error | null) => void): void;
  publish(topic: string, payload: Bytes | string): void;
  end(): void;
}

export interface Libraries {
  loadPyodide(options: object): Promise<Python>;
  createPyodideModule: unknown;
  sodium: { ready: Promise<void> };
}
