export default async function Thanks({ searchParams }) {
  const { name } = await searchParams;
  return <h1>Thank you, {name}</h1>;
}
