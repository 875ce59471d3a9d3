import CryptoJS from "crypto-js";

export function signedLink(path) {
  const signature = CryptoJS.HmacSHA256(path, process.env.LINK_SECRET).toString();
  return { path, signature };
}
