import CryptoJS from "crypto-js";

export function saveDraft(text, passphrase) {
  localStorage.setItem("draft", CryptoJS.RC4.encrypt(text, passphrase).toString());
}
