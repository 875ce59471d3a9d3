import CryptoJS from "crypto-js";

export function saveDraft(text, passphrase) {
  localStorage.setItem("draft", CryptoJS.AES.encrypt(text, passphrase).toString());
}
