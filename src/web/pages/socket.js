const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;

/**
 * @typedef {object} Listener
 * @property {(data: string | Blob) => void} onMessage
 * @property {() => void} onLost
 * @property {() => void} [onOpen]
 */

/** A WebSocket that connects again whenever it is lost, waiting longer each time. */
export class LastingSocket {
  #url;
  #listener;
  #retryMs = FIRST_RETRY_MS;
  /** @type {WebSocket | null} */
  #socket = null;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    this.#connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {string} text */
  send(text) {
    this.#socket?.send(text);
  }

  /** Gives up on this connection, without waiting for the other end to agree. */
  drop() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.#listener.onLost();
  }

  #connect() {
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => this.#listener.onOpen?.();
    this.#socket.onclose = () => this.drop();
    this.#socket.onmessage = ({ data }) => {
      this.#retryMs = FIRST_RETRY_MS;
      this.#listener.onMessage(data);
    };
  }
}
