import { useSearchParams } from "react-router-dom";
import { Notice } from "./Notice";

export function Results() {
  const [params] = useSearchParams();
  return <Notice message={params.get("notice") ?? ""} />;
}
