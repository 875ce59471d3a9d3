export async function fieldsOf(request) {
  return Object.fromEntries(await request.formData());
}
