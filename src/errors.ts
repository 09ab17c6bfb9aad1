/** Something the user can put right. The message names the thing, the cause and the next step. Exit code 1. */
export class Failure extends Error {}

/** Wrong usage or configuration. Exit code 2. */
export class UsageError extends Failure {
  constructor(
    message: string,
    /** The option at fault, for the server to name. */
    readonly option?: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
