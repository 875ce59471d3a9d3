export default async function Thanks({ searchParams }) {
  const { name } = await searchParams;
  return <h1 dangerouslySetInnerHTML={{ __html: `Thank you, ${name}` }} />;
}
