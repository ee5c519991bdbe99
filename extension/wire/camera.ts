// Generated from shared/protocol/camera.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = UseCamera;
export type Reply = CameraStatus;
export type CameraState = "off" | "uncalibrated" | "standby" | "tracking" | "broken";

/**
 * The camera and its calibration.
 */
export interface CameraSchema {
  [k: string]: unknown;
}
/**
 * The user's choice. Off until this says otherwise, on every connection.
 */
export interface UseCamera {
  type: "use_camera";
  enabled: boolean;
}
/**
 * Sent whenever it changes.
 */
export interface CameraStatus {
  type: "camera_status";
  state: CameraState;
  /**
   * Fit to show: for a fault, the cause and the cure.
   */
  message: string;
}
