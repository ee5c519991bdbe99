// Generated from shared/protocol/salience.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = FindPassages;
export type SalienceMethod = "default" | "paper";
export type Reply = Passages;

/**
 * The passages that commenters reacted to. Offsets are UTF-16 units.
 */
export interface SalienceSchema {
  [k: string]: unknown;
}
export interface FindPassages {
  type: "find_passages";
  id: number;
  tab: number;
  method: SalienceMethod;
}
export interface Passages {
  type: "passages";
  id: number;
  revision: string;
  /**
   * Strongest first.
   */
  passages: Passage[];
}
export interface Passage {
  start: number;
  end: number;
  text: string;
  score: number;
}
