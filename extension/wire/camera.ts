// Generated from shared/protocol/camera.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request =
  UseCamera | StartCalibration | FinishCalibration | CancelCalibration | ListCameras | StartPreview | Click;
export type Reply = CameraStatus | CalibrationStarted | CalibrationResult | Cameras | Preview | Gaze;
/**
 * unplaced: the window's position on its screen is not known. busy: another browser has the camera. In all but tracking, reading goes on without it.
 */
export type CameraState = "off" | "uncalibrated" | "unplaced" | "standby" | "tracking" | "busy" | "broken";
export type Advice =
  "good" | "no_face" | "too_far" | "too_close" | "off_centre" | "too_dark" | "backlit" | "side_lit" | "glare";

/**
 * The camera and its calibration.
 */
export interface CameraSchema {
  [k: string]: unknown;
}
/**
 * Whether the camera may be used for reading. Off until this says otherwise, on every connection. False releases it at once, so send that on a pause or a locked screen too; when reading merely stops, it stays open for a few seconds.
 */
export interface UseCamera {
  type: "use_camera";
  enabled: boolean;
  /**
   * Send a gaze message for each frame, for the gaze dot.
   */
  send_gaze?: boolean;
}
/**
 * Opens the camera afresh, until the calibration is finished or cancelled, or for 150 s. Answered with calibration_started at the first frame, or the error camera_unavailable.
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
   * Keep this screen's calibration and only correct its drift, from a few targets in fit. Each is checked against a correction from the others, so check may be empty.
   */
  touch_up?: boolean;
  /**
   * Other targets, on which the error is measured.
   *
   * @maxItems 200
   */
  check: ShownTarget[];
  /**
   * Paragraphs read in the usual posture, which give a second posture to learn from.
   *
   * @maxItems 20
   */
  reading?: ShownParagraph[];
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
 * A marked paragraph that was being read. Times are ms since 1970; its edges are device pixels from the corner of the screen.
 */
export interface ShownParagraph {
  start: number;
  end: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}
/**
 * Ends a calibration and keeps the earlier one.
 */
export interface CancelCalibration {
  type: "cancel_calibration";
}
/**
 * Answered with cameras.
 */
export interface ListCameras {
  type: "list_cameras";
  id: number;
}
/**
 * Opens a camera and sends preview messages, until start_calibration or cancel_calibration, or for 120 s. Answered with done at the first frame, or the error camera_unavailable. A calibration that follows uses this camera, and if it is accepted so does reading.
 */
export interface StartPreview {
  type: "start_preview";
  id: number;
  /**
   * A key from cameras. Absent: the chosen one.
   */
  camera?: string;
}
/**
 * The user clicked here on a recorded page, and was probably looking. Device pixels from the corner of the screen. Only a failure is answered.
 */
export interface Click {
  type: "click";
  t: number;
  x: number;
  y: number;
  screen: string;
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
  /**
   * The running estimate of the error on the screen being read, as a share of its diagonal.
   */
  error?: number;
  /**
   * The same across, as a share of the screen's width.
   */
  error_x?: number;
  /**
   * The same up and down, as a share of the screen's height.
   */
  error_y?: number;
  /**
   * Gaze has gone wrong on an axis, or its error has grown well past that of the last check. The message says which.
   */
  needs_touch_up?: boolean;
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
   * False when it was little better than guessing on either axis; the earlier calibration then stays.
   */
  accepted: boolean;
  /**
   * The median distance from the check's targets, in device pixels.
   */
  error: number;
  /**
   * The median error across, as a share of the screen's width.
   */
  error_x?: number;
  /**
   * The median error up and down, as a share of the screen's height.
   */
  error_y?: number;
  paragraphs?: ParagraphScore;
  /**
   * One for each target of the check at which eyes were seen.
   */
  estimates: Estimate[];
}
/**
 * How many of the paragraphs read were told from the others by gaze, each by a fit that left it out.
 */
export interface ParagraphScore {
  right: number;
  of: number;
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
export interface Cameras {
  type: "cameras";
  id: number;
  cameras: Camera[];
  /**
   * The key of the one in use; empty if there is none.
   */
  chosen: string;
}
export interface Camera {
  key: string;
  name: string;
}
export interface Preview {
  type: "preview";
  /**
   * A small frame in Base64, not mirrored.
   */
  jpeg: string;
  advice: Advice;
}
/**
 * Where the user looks, in device pixels from the corner of the screen. Without x and y, no gaze is seen.
 */
export interface Gaze {
  type: "gaze";
  x?: number;
  y?: number;
}
