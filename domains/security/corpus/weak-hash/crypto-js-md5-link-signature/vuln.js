import CryptoJS from "crypto-js";

export function signedLink(path) {
  const signature = CryptoJS.MD5(process.env.LINK_SECRET + path).toString();
  return { path, signature };
}
