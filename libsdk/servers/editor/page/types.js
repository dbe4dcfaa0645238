// What the server sends. A flag that is not set is left out.

/** @typedef {(string | number)[]} Path Keys and indices in turn, from the top of an item. */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} help
 * @property {string} file
 * @property {number} line
 * @property {string} [item]
 */

/** @typedef {{value: string, file: string, line: number, item?: string}} Origin */

/**
 * A value or a block.
 * @typedef {object} Part
 * @property {Path} path
 * @property {number} [stamp] Sent back with an edit, which is refused if the part has changed since.
 * @property {boolean} [isOwn]
 * @property {string} [value]
 * @property {Origin} [inherited]
 * @property {Origin} [final] What a scale, a patch or a balance table makes of it.
 * @property {string} [name] What tells a block from the others of its list.
 * @property {boolean} [isMap]
 * @property {Field[]} [fields]
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} doc
 * @property {string} type
 * @property {"text" | "switch" | "choice" | "flags" | "block"} control
 * @property {string} default
 * @property {string} range
 * @property {string[]} words
 * @property {boolean} [isList]
 * @property {boolean} [isOrdered]
 * @property {boolean} [isRequired]
 * @property {boolean} [isComponent]
 * @property {boolean} [isName]
 * @property {boolean} [isStray] An entry of a map, or a key that the schema lacks.
 * @property {boolean} [hasLabel]
 * @property {boolean} [canReset]
 * @property {Part[]} parts
 */

/** @typedef {{path: Path, name: string, isFinal?: boolean, enter: string[], during: string[], exit: string[]}} State */

/**
 * @typedef {object} Transition
 * @property {Path} path
 * @property {number} [source] Left out for one that holds in any state.
 * @property {number} [target]
 * @property {string} on
 * @property {string} after
 * @property {string} when
 * @property {string} to
 * @property {string[]} do
 */

/**
 * @typedef {object} Graph
 * @property {Path} path
 * @property {State[]} states
 * @property {Transition[]} transitions
 * @property {number[]} rows For each state and then for "any state", with the first state at the top.
 * @property {number[]} otherRows The same, where the first state may stand lower.
 */

/**
 * @typedef {object} Heading
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string} file
 * @property {boolean} [isAbstract]
 * @property {string} [icon]
 * @property {number} [iconStamp]
 * @property {string} [severity]
 */

/** @typedef {Heading & {form: Part, graph?: Graph, readOnly?: string}} Item */

/**
 * @typedef {object} View
 * @property {{name: string, canPlay?: boolean, kinds: string[], maps: string[]}} project
 * @property {Item} [item]
 * @property {Heading[]} items
 * @property {number} itemCount
 * @property {Problem[]} problems
 * @property {number} errorCount
 * @property {number} warningCount
 * @property {{path: string, clashes: {edits: string, file: string}[]}[]} unsaved
 * @property {string} whyNotKept Empty while the unsaved edits have their copy in `build`.
 * @property {boolean} [canUndo]
 * @property {boolean} [canRedo]
 * @property {number} revision
 */

/** @typedef {{send: string, at: string, every: string, until: string}} Step */

/**
 * As trial.h describes it.
 * @typedef {object} Trial
 * @property {number} tick_seconds
 * @property {number} ticks
 * @property {{name: string, from: number, to: number}[]} states
 * @property {{name: string, points: [number, number][]}[]} meters
 * @property {{tick: number, kind: string, who: string, name: string, value: number, target: string}[]} events
 * @property {{name: string, bare: number, fitted: number}[]} stats
 * @property {{name: string, path: string, owner: string, accepts: string[], holds: string, fits: string[]}[]} slots
 * @property {string[]} inputs
 * @property {{name: string, steps: Step[]}[]} uses
 * @property {{shots: number, hits: number, damage: number, falls_at?: number}} totals
 */

/** @typedef {Partial<View> & {revision: number, refusal?: string, focus?: Path, choices?: string[], trial?: Trial, leftOut?: string[]}} Reply */

export {};
