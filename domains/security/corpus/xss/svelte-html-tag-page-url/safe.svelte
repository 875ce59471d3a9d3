<script>
  import { page } from "$app/state";

  const reason = page.url.searchParams.get("reason");
</script>

<p>Signed out: {reason}</p>
