// Generated from shared/protocol/camera.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = UseCamera | StartCalibration | FinishCalibration | CancelCalibration;
export type Reply = CameraStatus | CalibrationStarted | CalibrationResult;
export type CameraState = "off" | "uncalibrated" | "standby" | "tracking" | "broken";

/**
 * The camera and its calibration.
 */
export interface CameraSchema {
  [k: string]: unknown;
}
/**
 * The user's choice for reading. Off until this says otherwise, on every connection.
 */
export interface UseCamera {
  type: "use_camera";
  enabled: boolean;
}
/**
 * Opens the camera afresh, until the calibration is finished or cancelled, or for 90 s. Answered with calibration_started at the first frame, or the error camera_unavailable.
 */
export interface StartCalibration {
  type: "start_calibration";
  id: number;
}
/**
 * Tells what was shown. Answered with calibration_result.
 */
export interface FinishCalibration {
  type: "finish_calibration";
  id: number;
  /**
   * The screen's name, as in a snapshot's viewport.
   */
  screen: string;
  /**
   * Of the screen, in device pixels.
   */
  width: number;
  height: number;
  /**
   * The targets to learn from.
   *
   * @maxItems 200
   */
  fit: ShownTarget[];
  /**
   * Other targets, on which the error is measured.
   *
   * @maxItems 200
   */
  check: ShownTarget[];
}
/**
 * Times are ms since 1970; x and y are device pixels from the corner of the screen.
 */
export interface ShownTarget {
  start: number;
  end: number;
  x: number;
  y: number;
}
/**
 * Ends a calibration and keeps the earlier one.
 */
export interface CancelCalibration {
  type: "cancel_calibration";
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
export interface CalibrationStarted {
  type: "calibration_started";
  id: number;
  /**
   * When the first frame was captured, in ms since 1970.
   */
  t: number;
}
export interface CalibrationResult {
  type: "calibration_result";
  id: number;
  /**
   * False when it was little better than guessing; the earlier calibration then stays.
   */
  accepted: boolean;
  /**
   * The median distance from the check's targets, in device pixels.
   */
  error: number;
  /**
   * One for each target of the check at which eyes were seen.
   */
  estimates: Estimate[];
}
/**
 * A target, and the mean of where the tracker placed the gaze while it was shown.
 */
export interface Estimate {
  target_x: number;
  target_y: number;
  x: number;
  y: number;
}
